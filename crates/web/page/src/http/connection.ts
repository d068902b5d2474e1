import { createStore } from '../lib/store';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const FIRST_PROBE_MS = 1000;
const LAST_PROBE_MS = 5000;
/** The connections that a browser keeps open to one server. */
const POOL = 6;

/** The cheapest thing to ask for. */
export const PING = '/internal/server';

/** How often a quiet socket, stream or request is checked. */
export const PING_EVERY_MS = 2000;
/** After this long without a word on any of them, the server is away. */
export const SILENCE_MS = 4500;

export const serverAway = createStore(false);

/** How long the probe took that ended the last outage, or a quicker answer since. */
let roundTrip = 0;

/** A deadline, stretched where the network has turned out to be slow and not dead. */
export function deadline(ms: number): number {
  return Math.max(ms, 2 * roundTrip);
}

export function answeredIn(ms: number): void {
  roundTrip = Math.min(roundTrip, ms);
}

export function sleep(ms: number): Promise<void> {
  return new Promise(resolve => setTimeout(resolve, ms));
}

/** Waits longer after each failure, and unevenly, so that pages do not all come back at once. */
export function backOff(failures: number): Promise<void> {
  return sleep(Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** failures) * (0.75 + Math.random() / 2));
}

/**
 * A change of network kills every connection in the browser's pool without closing any. The first probe takes
 * them all at once, and giving up on one closes it.
 */
async function probe(failures: number): Promise<boolean> {
  const signal = AbortSignal.timeout(deadline(Math.min(LAST_PROBE_MS, FIRST_PROBE_MS * 1.5 ** failures)));
  const asked = performance.now();
  const answers = async (): Promise<boolean> => {
    const response = await fetch(PING, { cache: 'no-store', signal }).catch(() => undefined);
    if (response) roundTrip = performance.now() - asked;
    return response !== undefined && response.status < 500;
  };
  return (await Promise.all(Array.from({ length: failures ? 1 : POOL }, answers))).includes(true);
}

let waiting: Promise<void> | undefined;

/** Says that the server is away, until it answers. */
export function waitForServer(): Promise<void> {
  waiting ??= (async () => {
    serverAway.set(true);
    let failures = 0;
    do await backOff(failures);
    while (!(await probe(failures++)));
    waiting = undefined;
    serverAway.set(false);
  })();
  return waiting;
}
