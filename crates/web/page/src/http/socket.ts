import { isRefusal } from '../api/backend';
import type { Game, LiveEvent, Screen } from '../api/types';
import { createStore } from '../lib/store';
import { request, untilAnswered } from './client';
import { backOff, deadline, PING_EVERY_MS, serverAway, SILENCE_MS, waitForServer } from './connection';

/** A socket is dead if it has not told, in this time, of a change that the server has acknowledged. */
const LAG_MS = 2000;

type OnEvent = (event: LiveEvent) => void;

/** The game as the server gave it in answer to the latest change. */
export const acknowledged = createStore<Game | undefined>(undefined);

/** Listens until the connection ends. Tells whether anything was heard. */
export function listen(
  path: string,
  signal: AbortSignal,
  onEvent: (event: never) => void,
  pingMs = PING_EVERY_MS,
): Promise<boolean> {
  return new Promise(resolve => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${path}/live`);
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
      silence = setTimeout(ping, pingMs);
      onEvent(JSON.parse(data) as never);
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
async function follow(path: string, signal: AbortSignal, onEvent: OnEvent): Promise<void> {
  const wanted = (): boolean => !signal.aborted;
  let failures = 0;
  while (wanted()) {
    try {
      if (serverAway.get()) await waitForServer();
      const screen = await untilAnswered(() => request<Screen>('GET', path));
      if (!wanted()) return;
      onEvent({ type: 'screen', ...screen });
      if (await listen(path, signal, onEvent)) failures = 0;
    } catch (error) {
      if (isRefusal(error, 'not-found')) onEvent({ type: 'deleted' });
    }
    await backOff(failures++);
  }
}

/** Follows the game whose screen is at `path`, and begins again whenever its socket lags. */
export function watchGame(id: string, path: string, signal: AbortSignal, onEvent: OnEvent): void {
  let connection: AbortController | undefined;
  let told = Infinity;
  let lag: number | undefined;
  const connect = (): void => {
    connection?.abort();
    connection = new AbortController();
    void follow(path, connection.signal, event => {
      if (event.type === 'screen') told = event.game.revision;
      onEvent(event);
    });
  };
  const unwatch = acknowledged.watch(() => {
    const game = acknowledged.get();
    if (game?.id !== id) return;
    clearTimeout(lag);
    lag = setTimeout(() => told < game.revision && connect(), deadline(LAG_MS));
  });
  signal.addEventListener('abort', () => {
    connection?.abort();
    clearTimeout(lag);
    unwatch();
  });
  connect();
}
