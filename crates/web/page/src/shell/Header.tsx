import type { VNode } from 'preact';
import { Icon } from '../ui/Icon';

const LINKS = [
  { href: '/', label: 'Play', covers: /^\/(game\/|$)/ },
  { href: '/games', label: 'My games', covers: /^\/games/ },
  { href: '/puzzles', label: 'Puzzles', covers: /^\/puzzles/ },
  { href: '/learn', label: 'Learn', covers: /^\/learn/ },
  { href: '/analysis', label: 'Analysis', covers: /^\/analysis/ },
];

export function Header({ path, onSkip }: { path: string; onSkip: () => void }): VNode {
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
        {LINKS.map(({ href, label, covers }) => (
          <a key={href} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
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
