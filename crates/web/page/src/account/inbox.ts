import type { AccountEvent, Challenge, Color, Game, Invitation } from '../api/types';
import { createStore } from '../lib/store';
import { club, membership, refreshMembership } from './membership';

export interface OwnGame {
  color: Color;
  game: Game;
}

/** The account's games in play against people, its challenges and its invitations. A live game's turns are not followed. */
export interface Inbox {
  games: OwnGame[];
  challenges: Challenge[];
  invitations: Invitation[];
}

const EMPTY: Inbox = { games: [], challenges: [], invitations: [] };

/** Missing until the first whole account of them has come. */
export const inbox = createStore<Inbox | undefined>(undefined);

function apply(box: Inbox, event: AccountEvent): Inbox {
  if (event.type === 'challenges')
    return { ...box, challenges: event.challenges, invitations: event.invitations };
  if (event.type !== 'game') return box;
  const others = box.games.filter(({ game }) => game.id !== event.game.id);
  return { ...box, games: event.game.status === 'over' ? others : [...others, event] };
}

function follow(signal: AbortSignal): void {
  let catchingUp: Inbox | undefined = EMPTY;
  const onEvent = (event: AccountEvent): void => {
    const next = apply(catchingUp ?? inbox.get() ?? EMPTY, event);
    catchingUp = catchingUp && event.type !== 'challenges' ? next : undefined;
    if (!catchingUp) inbox.set(next);
  };
  club().watch(signal, onEvent, () => {
    catchingUp = EMPTY;
    // The session may be what has ended.
    refresh();
  });
}

function refresh(): void {
  refreshMembership().catch(() => undefined);
}

/** Keeps the inbox that of whoever is signed in, in this tab or another. */
export function startInbox(): void {
  let following: { name?: string; abort?: AbortController } = {};
  membership.watch(() => {
    const name = membership.get()?.account?.name;
    if (name === following.name) return;
    following.abort?.abort();
    inbox.set(undefined);
    following = { name, abort: new AbortController() };
    if (name && following.abort) follow(following.abort.signal);
  });
  addEventListener('focus', refresh);
  refresh();
}
