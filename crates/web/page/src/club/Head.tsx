import type { VNode } from 'preact';
import { entrance, membership } from '../account/membership';
import { useAddress } from '../lib/router';
import { useStore } from '../lib/store';
import { LinkButton } from '../ui/controls';
import { Icon } from '../ui/Icon';

const PARTS = { '/club': 'Lobby', '/club/tournaments': 'Tournaments', '/club/leaderboard': 'Leaderboard' };

/** The top of the club's screens: its parts, and the way to one's account. */
export function Head(): VNode {
  const { pathname } = useAddress();
  const known = useStore(membership);
  return (
    <>
      <div class="row club-head">
        <h1>Club</h1>
        {known?.account ? (
          <a class="button own-account" href="/account" aria-label={`Your account, ${known.account.name}`}>
            <Icon name="person" /> <bdi class="clipped">{known.account.name}</bdi>
          </a>
        ) : (
          <>
            <LinkButton to={entrance('sign-in')} label="Sign in" />
            {known?.sign_ups && <LinkButton kind="primary" to={entrance('sign-up')} label="Sign up" />}
          </>
        )}
      </div>
      <nav class="club-parts" aria-label="Club">
        {Object.entries(PARTS).map(([href, label]) => (
          <a key={href} href={href} aria-current={href === pathname ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
    </>
  );
}
