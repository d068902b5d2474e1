// The book's file is apart from the engine, so that no game waits for it.
import { BOOK_FILE } from './build';
import { fetchPart, loadModules, once } from './pools';

let fetched: Blob | undefined;

export const fetchBook = once(async () => (fetched = new Blob([await fetchPart(BOOK_FILE)])));

/** The book, if it has come. If not, it is asked for after the engine, which searches meanwhile. */
export function bookAtHand(): Blob | undefined {
  loadModules()
    .then(fetchBook)
    .catch(() => undefined);
  return fetched;
}
