import { backend } from '../api/backend';
import type { ClubApi } from '../api/club';
import type { Membership, OwnAccount } from '../api/types';
import { queryOf } from '../lib/query';
import { remember } from '../lib/remember';
import { address } from '../lib/router';
import { createStore, useStore } from '../lib/store';
import { showToast } from '../ui/notices';

/** Missing until the server has answered, and always on the site. */
export const membership = createStore<Membership | undefined>(undefined);

/** Counts the times that the visitor has become someone else. What was shown to the last must be asked for anew. */
export const identity = createStore(0);

/** As the last visit found it, so that the header need not shift when the answer comes. */
const lastVisit = remember('club', { offered: false });

let latest: Promise<void> | undefined;

/** For screens that only a server has. */
export function club(): ClubApi {
  if (!backend.hosting) throw new Error('only a server has a club');
  return backend.hosting.club;
}

/** Ends once the page knows the answer. A question that a later one has overtaken waits for that. */
export function refreshMembership(): Promise<void> {
  const question: Promise<void> = backend
    .untilAnswered(() => club().membership(), { whileBusy: true })
    .then(now => (question === latest ? adopt(now) : latest));
  latest = question;
  return question;
}

function adopt(now: Membership): void {
  const before = membership.get();
  const offered = now.open_to_others || now.account !== null;
  if (offered !== lastVisit.get().offered) lastVisit.change({ offered });
  membership.set(now);
  if (before && before.account?.name !== now.account?.name) {
    identity.set(identity.get() + 1);
    if (!now.account) showToast('You are signed out.', 'news');
  }
}

/** Waits for a change to the account, and then for the page to know of it. A refusal may mean that it is out of date. */
export function changing(change: Promise<unknown>): Promise<unknown> {
  return change.then(refreshMembership, (error: unknown) => {
    refreshMembership().catch(() => undefined);
    throw error;
  });
}

export function useAccount(): OwnAccount | null | undefined {
  return useStore(membership)?.account;
}

/** On one's own computer nothing mentions the club. */
export function useClubOffered(): boolean {
  return useStore(lastVisit).offered && backend.hosting !== undefined;
}

/** The address of a screen that signs up or in, and then comes back here. */
export function entrance(way: 'sign-up' | 'sign-in'): string {
  const { pathname, search } = address.get();
  return `/account/${way}?${queryOf({ then: pathname + search })}`;
}
