// The book's file is apart from the engine, so that no game waits for it.
import { BOOK_FILE } from './build';
import { fetchPart, once } from './pools';

let fetched: Blob | undefined;

export const fetchBook = once(async () => (fetched = new Blob([await fetchPart(BOOK_FILE)])));

/** Until the book has come, the engine searches. */
export function bookAtHand(): Blob | undefined {
  return fetched;
}
