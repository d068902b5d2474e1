import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { persist, Refused } from '../api/client';
import { backOff, deadline, PING_EVERY_MS, serverAway, SILENCE_MS, waitForServer } from '../api/connection';
import { fetchScreen, liveAddress } from '../api/games';
import type { Game, LiveEvent, Message, Presence, Screen } from '../api/types';

/** A socket is dead if it has not told, in this time, of a change that the server has acknowledged. */
const LAG_MS = 2000;

/** A game as the server last told it. */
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

function apply(live: Live, event: LiveEvent): Live {
  switch (event.type) {
    case 'screen': {
      const kept = live.screen?.frames.slice(0, event.keep) ?? [];
      const screen = { ...event, frames: [...kept, ...event.frames] };
      const at = performance.now();
      return { ...live, screen, at, lostAt: serverAway.get() ? at : undefined };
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

/** Listens until the connection ends. Tells whether anything was heard. */
function listen(id: string, signal: AbortSignal, onEvent: (event: LiveEvent) => void): Promise<boolean> {
  return new Promise(resolve => {
    const socket = new WebSocket(liveAddress(id));
    const listening = new AbortController();
    const whileListening = { signal: listening.signal };
    let heard = false;
    const end = (): void => {
      clearTimeout(silence);
      listening.abort();
      unwatch();
      // Closing a socket that is still opening is reported as an error. But until it has opened or closed,
      // the browser opens no other to that server.
      if (signal.aborted && socket.readyState === WebSocket.CONNECTING)
        socket.addEventListener('open', () => socket.close());
      else socket.close();
      resolve(heard);
    };
    const onSilence = (): void => {
      end();
      // One that never spoke may be barred where requests get through.
      if (heard) void waitForServer();
    };
    // The wait begins with the ping, which a tab in the background sends late.
    const ping = (): void => {
      socket.send('ping');
      silence = setTimeout(onSilence, deadline(SILENCE_MS - PING_EVERY_MS));
    };
    let silence = setTimeout(onSilence, deadline(SILENCE_MS));
    const unwatch = serverAway.watch(end);
    const onMessage = ({ data }: MessageEvent<string>): void => {
      heard = true;
      clearTimeout(silence);
      silence = setTimeout(ping, PING_EVERY_MS);
      onEvent(JSON.parse(data) as LiveEvent);
    };
    socket.addEventListener('message', onMessage, whileListening);
    socket.addEventListener('close', end, whileListening);
    signal.addEventListener('abort', end, whileListening);
    // After a change of network the old connection may hang without closing.
    addEventListener('online', end, whileListening);
    addEventListener('offline', end, whileListening);
  });
}

/** Fetches the game and then listens, again and again. Where sockets cannot get through, this is polling. */
async function follow(id: string, signal: AbortSignal, onEvent: (event: LiveEvent) => void): Promise<void> {
  const wanted = (): boolean => !signal.aborted;
  let failures = 0;
  while (wanted()) {
    try {
      if (serverAway.get()) await waitForServer();
      const screen = await persist(() => fetchScreen(id));
      if (!wanted()) return;
      onEvent({ type: 'screen', ...screen });
      if (await listen(id, signal, onEvent)) failures = 0;
    } catch (error) {
      if (error instanceof Refused && error.status === 404) onEvent({ type: 'deleted' });
    }
    await backOff(failures++);
  }
}

/** Gives the game, and a way to report a state of it that is known to have been reached. */
export function useLive(id: string): [Live, (reached: Game) => void] {
  const [live, setLive] = useState<Live>({ at: 0, messages: [] });
  const [awaited, setAwaited] = useState(0);
  const [connection, setConnection] = useState(0);
  const { gone, screen } = live;
  useLayoutEffect(() => {
    if (gone) return;
    const abort = new AbortController();
    void follow(id, abort.signal, event => setLive(old => apply(old, event)));
    return () => abort.abort();
  }, [id, gone, connection]);

  useLayoutEffect(
    () =>
      serverAway.watch(() => {
        if (serverAway.get()) setLive(old => ({ ...old, lostAt: old.lostAt ?? performance.now() }));
      }),
    [],
  );

  const behind = screen !== undefined && screen.game.revision < awaited;
  useLayoutEffect(() => {
    if (!behind) return;
    const timer = setTimeout(() => setConnection(old => old + 1), deadline(LAG_MS));
    return () => clearTimeout(timer);
  }, [behind, awaited]);
  return [live, useCallback(({ revision }: Game) => setAwaited(revision), [])];
}
