import type { VNode } from 'preact';
import { classes } from '../lib/classes';
import { errorText } from '../lib/errors';
import { createStore, useStore } from '../lib/store';
import { IconButton } from './controls';
import { Icon } from './Icon';

const TOASTS = {
  done: { icon: 'check', ms: 2500 },
  news: { icon: 'info', ms: 4000 },
  message: { icon: 'chat', ms: 5000 },
  help: { icon: 'info', ms: 7000 },
  error: { icon: 'warning', ms: 6000 },
} as const;
const SPOKEN_KEPT = 4;

const toast = createStore<{ text: string; kind: keyof typeof TOASTS } | null>(null);
const losses = createStore<string[]>([]);
const spoken = createStore<{ id: number; text: string }[]>([]);

/** Tells a screen reader, and shows nothing. */
export function announce(text: string): void {
  const earlier = spoken.get();
  spoken.set([...earlier, { id: (earlier.at(-1)?.id ?? 0) + 1, text }].slice(-SPOKEN_KEPT));
}

/** Shows a short message for a moment. */
export function showToast(text: string, kind: keyof typeof TOASTS = 'done'): void {
  const shown = { text, kind };
  toast.set(shown);
  setTimeout(() => {
    if (toast.get() === shown) toast.set(null);
  }, TOASTS[kind].ms);
}

export function showError(error: unknown): void {
  showToast(errorText(error), 'error');
}

/** Tells of something that the visitor has lost, until they dismiss it: they may be looking elsewhere. */
export function showLoss(error: unknown): void {
  losses.set([...losses.get(), errorText(error)]);
}

export function Notices(): VNode {
  const shown = useStore(toast);
  const [loss, ...laterLosses] = useStore(losses);
  return (
    <>
      <div class="toasts" role="status">
        {shown && (
          <p
            class={classes(
              'toast',
              shown.kind === 'error' && 'error',
              shown.kind === 'message' && 'incoming',
            )}
          >
            <Icon name={TOASTS[shown.kind].icon} />
            <span class={classes(shown.kind === 'message' && 'clipped')}>{shown.text}</span>
          </p>
        )}
        {loss && !shown && (
          <p class="toast error lasting">
            <Icon name="warning" />
            <span>{loss}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => losses.set(laterLosses)} />
          </p>
        )}
      </div>
      <div class="unseen" role="log" aria-label="Announcements">
        {useStore(spoken).map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
