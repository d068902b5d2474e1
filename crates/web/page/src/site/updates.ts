import { address } from '../lib/router';
import { unstored } from '../lib/stored';
import { isAnyUnderWay } from '../lib/underWay';
import { VERSION } from './build';
import { keeping } from './database';

const RETRY_MS = 10_000;

/** Keeps the site for use with no network, and brings in new versions. Browsers allow that only over HTTPS. */
export async function keepOffline(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  const workers = navigator.serviceWorker;
  let isOutdated = false;
  const compare = (): void => workers.controller?.postMessage(VERSION);
  workers.onmessage = ({ data }) => (isOutdated = data !== VERSION);
  workers.addEventListener('controllerchange', compare);
  compare();

  // A new version waits until its player comes back to the first screen, where nothing is under way.
  let path = address.get().pathname;
  address.watch(() => {
    const hasComeHome = path !== '/' && address.get().pathname === '/';
    path = address.get().pathname;
    const wouldLose = keeping.get() === 'failing' || unstored.size > 0 || isAnyUnderWay();
    if (hasComeHome && isOutdated && !wouldLose) location.reload();
  });

  const fetchVersion = (): void => {
    if (document.hidden) return;
    workers
      .register('offline.js')
      .then(registration => (registration.installing ? undefined : registration.update()))
      .catch(() => undefined);
  };
  // An installed app can stay open for weeks.
  document.addEventListener('visibilitychange', fetchVersion);
  // A first visit can lose its network.
  for (let wait = RETRY_MS; ; wait *= 2) {
    fetchVersion();
    if (await Promise.race([workers.ready, new Promise<void>(due => setTimeout(due, wait))])) return;
  }
}
