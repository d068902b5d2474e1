import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import type { LiveEvent, Message, Presence, Screen } from '../api/types';

/** A game as the backend last told it. */
export interface Live {
  /** With every frame of the game. */
  screen?: Screen;
  /** When the screen arrived, by `performance.now()`. The clocks count down from then. */
  at: number;
  /** When the server went away, if no screen has come since. It may have stopped the clocks, so the page does. */
  lostAt?: number;
  presence?: Presence;
  messages: Message[];
  /** There is no such game, or no longer. */
  gone?: boolean;
}

const isServerAway = (): boolean => backend.hosting !== undefined && backend.away.get();

function apply(live: Live, event: LiveEvent): Live {
  switch (event.type) {
    case 'screen': {
      const kept = live.screen?.frames.slice(0, event.keep) ?? [];
      const screen = { ...event, frames: [...kept, ...event.frames] };
      const at = performance.now();
      return { ...live, screen, at, lostAt: isServerAway() ? at : undefined };
    }
    case 'presence':
      return { ...live, presence: event };
    case 'messages': {
      const last = live.messages.at(-1)?.number ?? 0;
      return {
        ...live,
        messages: [...live.messages, ...event.messages.filter(({ number }) => number > last)],
      };
    }
    case 'deleted':
      return { ...live, gone: true };
    default:
      return live;
  }
}

/** With no id it follows nothing. */
export function useLive(id: string | undefined): Live {
  const [live, setLive] = useState<Live>({ at: 0, messages: [] });
  const { gone } = live;
  useLayoutEffect(() => {
    if (gone || !id) return;
    const abort = new AbortController();
    backend.watchGame(id, abort.signal, event => setLive(old => apply(old, event)));
    return () => abort.abort();
  }, [id, gone]);

  useLayoutEffect(
    () =>
      backend.away.watch(() => {
        if (isServerAway()) setLive(old => ({ ...old, lostAt: old.lostAt ?? performance.now() }));
      }),
    [],
  );
  return live;
}
