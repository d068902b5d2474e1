import type { Call, Said, Start } from './messages';

declare const self: DedicatedWorkerGlobalScope;

const POLL_MS = 40;

const say = (said: Said): void => self.postMessage(said);

/**
 * A search reads no message while it runs, and static hosts do not send the headers that shared memory needs. Ending
 * the worker would lose its table, and takes Chromium two seconds. But a worker can ask at any time for a blob.
 */
function exists(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

let canAsk: boolean | undefined;

function stopSignal(leash: string | undefined): () => boolean {
  // Where a host forbids such requests, each would seem to say stop.
  if (!leash || !(canAsk ??= exists(URL.createObjectURL(new Blob(['go']))))) return () => false;
  let due = 0;
  return () => {
    const now = performance.now();
    if (now < due) return false;
    due = now + POLL_MS;
    return !exists(leash);
  };
}

/** Takes a lock for life, where the browser has locks and allows them. */
async function hold(lock: string): Promise<void> {
  const isLocked = await new Promise<boolean>(held => {
    const forLife = (): Promise<never> => new Promise(() => held(true));
    if ('locks' in navigator) navigator.locks.request(lock, forLife).catch(() => held(false));
    else held(false);
  });
  say({ ready: true, isLocked });
}

/** What the module imports. */
const shell = {
  isStopped: (): boolean => false,
  report: (report: string): void => say({ report }),
  now: (): number => Date.now(),
  seed: (): number => Math.floor(Math.random() * 2 ** 32),
  newId: (): string =>
    Array.from(crypto.getRandomValues(new Uint8Array(12)), byte => (byte % 32).toString(32)).join(''),
};

export function serve({ default: init, call }: typeof import('wasm/*')): void {
  Object.assign(self, { shell });
  let started: Promise<unknown> | undefined;

  const obey = async (message: Start | Call): Promise<void> => {
    if ('module' in message) {
      started = Promise.all([init({ module_or_path: message.module }), hold(message.lock)]);
      return;
    }
    await started;
    const file = new Uint8Array((await message.file?.arrayBuffer()) ?? new ArrayBuffer(0));
    shell.isStopped = stopSignal(message.leash);
    say({ reply: call(message.operation, message.json, file) });
  };
  self.onmessage = ({ data }: MessageEvent<Start | Call>) =>
    obey(data).catch((error: unknown) => say({ crash: String(error) }));
}
