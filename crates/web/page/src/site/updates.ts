import { address } from '../lib/router';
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
    if (hasComeHome && isOutdated && keeping.get() !== 'failing') location.reload();
  });

  const fetchVersion = (): void => {
    if (document.hidden) return;
    workers
      .register('offline.js')
      .then(registration => (registration.installing ? undefined : registration.update()))
      .catch(() => undefined);
  };
  fetchVersion();
  // An installed app can stay open for weeks, and a first visit can lose its network.
  document.addEventListener('visibilitychange', fetchVersion);
  const retrying = setInterval(fetchVersion, RETRY_MS);
  await workers.ready;
  clearInterval(retrying);
}
