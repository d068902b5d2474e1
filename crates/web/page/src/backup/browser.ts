import { readStored, storedKeys, unstored, writeStored } from '../lib/stored';
import { joinDays } from '../training/days';

/** The browser's own storage, by key. */
export type Items = Record<string, unknown>;

/** A turn on its way belongs to its moment, and is not carried. */
const isCarried = (key: string): boolean =>
  key.startsWith('avalanche.') && !key.startsWith('avalanche.unsent.');

export function browserItems(): Items {
  const stored = storedKeys('avalanche.').map((key): [string, object] => [key, readStored(key)]);
  return Object.fromEntries([...stored, ...unstored].filter(([key]) => isCarried(key)));
}

/** The backup's settings replace those here. A lesson that is done stays done, and unsaved work and training here stay. */
function merged(key: string, here: Items, backup: object): object {
  if (key === 'avalanche.lessons')
    return { ...backup, ...Object.fromEntries(Object.entries(here).filter(([, isDone]) => isDone)) };
  if (key === 'avalanche.daily') return joinDays(here, backup);
  return here.changed || here.text || here.mistakes ? here : backup;
}

export function restoreBrowserItems(items: Items): void {
  let isWhole = true;
  for (const [key, value] of Object.entries(items)) {
    if (!isCarried(key) || typeof value !== 'object' || !value) continue;
    isWhole = writeStored(key, merged(key, readStored(key), value)) && isWhole;
    // The browser tells only other tabs.
    dispatchEvent(new StorageEvent('storage', { key }));
  }
  if (!isWhole)
    throw new Error('the games and puzzles are restored, but this browser cannot keep the settings');
}
