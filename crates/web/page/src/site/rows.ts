import { Refused } from '../api/backend';
import type { LocalEntry } from '../api/types';
import { type Item, Shelf, type Swap } from './shelf';

/** Above any time in microseconds, and with it still a safe integer. */
const YOUR_TURN = 2 ** 52;

/** A game of My games. */
export interface Row extends LocalEntry, Item {
  /** Its place in the list, which no other has. */
  rank: number;
  /** Its fingerprint when it was imported, whatever has been changed since. */
  importedAs?: string;
}

export const rows = new Shelf<Row>('games');

let lastTime = 0;
/** Keeps apart the games of one millisecond, as an import leaves them. */
let serial = 0;

/** Puts an entry at the top of the list, or where the time `updated` has it. */
export function placed(entry: LocalEntry, before?: Row, updated?: number): Swap<Row> & { after: object } {
  lastTime = Math.max(lastTime + 1, Date.now() * 1000);
  const time = updated === undefined ? lastTime : updated * 1000 + (serial++ % 1000);
  const summary = { ...entry.summary, updated: Math.floor(time / 1000) };
  const rank = time + (summary.your_turn ? YOUR_TURN : 0);
  return { id: summary.id, before, after: { ...entry, summary, rank, importedAs: before?.importedAs } };
}

export async function oldestFirst(): Promise<Row[]> {
  return (await rows.all()).sort((one, other) => (one.rank % YOUR_TURN) - (other.rank % YOUR_TURN));
}

export async function rowOf(id: string): Promise<Row> {
  const row = await rows.get(id);
  if (!row) throw new Refused('not-found', 'this browser holds no such game');
  return row;
}

/** Decides on changes to what is stored, and again if another tab's come between. */
export async function change<T>(decide: () => Promise<[swaps: Swap<Row>[], answer: T]>): Promise<T> {
  for (;;) {
    const [swaps, answer] = await decide();
    if (!swaps.length || (await rows.swap(swaps))) return answer;
  }
}
