import { type IDBPDatabase, openDB } from 'idb';
import type { Keeping } from '../api/backend';
import { createStore } from '../lib/store';

/** docs/compatibility.md promises that each version opens in every later one. */
const VERSION = 1;

export type ShelfName = 'games' | 'puzzles';

export const keeping = createStore<Keeping>('safe');

let opened: Promise<IDBPDatabase | undefined> | undefined;

async function open(): Promise<IDBPDatabase> {
  const db = await openDB('avalanche', VERSION, {
    upgrade(db) {
      const games = db.createObjectStore('games', { keyPath: 'id' });
      for (const field of ['rank', 'adaptive', 'deadline']) games.createIndex(field, field);
      db.createObjectStore('puzzles', { keyPath: 'id' });
    },
    // A newer version of the page, in another tab, must not wait for this one.
    blocking() {
      db.close();
      opened = undefined;
    },
    terminated: () => (opened = undefined),
  });
  return db;
}

/** Nothing where the browser forbids it, or where a newer version has laid it out. */
export function database(): Promise<IDBPDatabase | undefined> {
  return (opened ??= open().catch((error: unknown) => {
    const isNewer = error instanceof DOMException && error.name === 'VersionError';
    keeping.set(isNewer ? 'newer' : 'failing');
    // Safari's failures can pass.
    if (!isNewer) opened = undefined;
    return undefined;
  }));
}

/** Every browser on an iPhone is Safari within. */
const isClearedWhenUnused = (): boolean =>
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- no feature tells of this
  navigator.vendor.startsWith('Apple') && !matchMedia('(display-mode: standalone)').matches;

let hasAsked = false;

/** Called once there is something to lose. */
export function askToPersist(): void {
  if (isClearedWhenUnused() && keeping.get() === 'safe') keeping.set('at-risk');
  if (hasAsked) return;
  hasAsked = true;
  // It is missing without HTTPS, and in some WebKits.
  if ('storage' in navigator) navigator.storage.persist().catch(() => undefined);
}

/** Warns at the start of what earlier visits have left to lose. */
export async function noteWhatIsKept(): Promise<void> {
  const db = await database();
  if (db && isClearedWhenUnused() && (await db.count('games')) + (await db.count('puzzles')) > 0)
    askToPersist();
}
