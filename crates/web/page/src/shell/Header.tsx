import type { VNode } from 'preact';
import { inbox } from '../account/inbox';
import { useAccount, useClubOffered } from '../account/membership';
import { useStore } from '../lib/store';
import { Icon } from '../ui/Icon';
import { isLive } from '../ui/words';

const LINKS = [
  { href: '/', label: 'Play', covers: /^\/(game\/|$)/ },
  { href: '/club', label: 'Club', covers: /^\/(club|player|account|tournament)/ },
  { href: '/games', label: 'My games', covers: /^\/games/ },
  { href: '/puzzles', label: 'Puzzles', covers: /^\/puzzles/ },
  { href: '/learn', label: 'Learn', covers: /^\/learn/ },
  { href: '/analysis', label: 'Analysis', covers: /^\/analysis/ },
];

export function Header({ path, onSkip }: { path: string; onSkip: () => void }): VNode {
  const [box, name, hasClub] = [useStore(inbox), useAccount()?.name, useClubOffered()];
  const waiting: Partial<Record<string, string | false>> = {
    '/club': box?.challenges.some(({ to }) => to === name)
      ? 'A challenge waits for you'
      : Boolean(box?.invitations.length) && 'An invitation waits for you',
    '/games':
      box?.games.some(
        ({ game, color }) =>
          game.side === color && !isLive(game.clock?.control) && path !== `/game/${game.id}`,
      ) && 'It is your turn',
  };
  return (
    <header class="header">
      <button type="button" class="button primary skip" onClick={onSkip}>
        Skip to the content
      </button>
      <a class="brand" href="/" aria-label="Avalanche chess">
        <svg viewBox="0 0 32 28" aria-hidden="true">
          <path class="peak" d="M2 26 16 2l14 24z" />
          <path class="slide" d="m11 15.5 5 5 5-5" />
        </svg>
        <span>
          Avalanche <i>chess</i>
        </span>
      </a>
      <nav aria-label="Screens">
        {LINKS.filter(({ href }) => hasClub || href !== '/club').map(({ href, label, covers }) => (
          <a
            key={href}
            href={href}
            class={waiting[href] ? 'waits' : undefined}
            title={waiting[href] || undefined}
            aria-current={covers.test(path) ? 'page' : undefined}
          >
            {label}
          </a>
        ))}
        <a
          class="to-settings"
          href="/settings"
          aria-label="Settings"
          title="Settings"
          aria-current={path === '/settings' ? 'page' : undefined}
        >
          <Icon name="settings" />
        </a>
      </nav>
    </header>
  );
}
