import type { PuzzleQuestion } from '../api/backend';
import type { PuzzleAnswer, PuzzleResult, PuzzleTurns } from '../api/types';
import { PUZZLE_FILE } from './build';
import { fetchPart, once, search, study, untilAnswered } from './pools';
import { type Item, Shelf } from './shelf';

type Results = PuzzleResult[];

/** They are one item, because each result's change follows from all before it. */
const ID = 'results';
const shelf = new Shelf<Item & { results: Results }>('puzzles');

/** The options of each operation on puzzles. Their file is apart from the engine, so that no game waits for it. */
export const withPuzzles = once(async () => ({ file: new Blob([await fetchPart(PUZZLE_FILE)]) }));

export async function puzzleResults(): Promise<Results> {
  return (await shelf.get(ID))?.results ?? [];
}

async function changeResults<T>(decide: (results: Results) => Promise<[T, Results | null]>): Promise<T> {
  for (;;) {
    const before = await shelf.get(ID);
    const [answer, results] = await decide(before?.results ?? []);
    if (!results || (await shelf.swap([{ id: ID, before, after: { results } }]))) return answer;
  }
}

export function askPuzzle(id: string, about: PuzzleQuestion, turns: PuzzleTurns): Promise<PuzzleAnswer> {
  return untilAnswered(() =>
    changeResults(async results =>
      search.call('askPuzzle', [id, about, turns, results], await withPuzzles()),
    ),
  );
}

export function restorePuzzles(backup: Results): Promise<number> {
  return changeResults(async results => {
    const added = await study.call('restoredPuzzles', [results, backup], await withPuzzles());
    return [added.length, added.length ? [...results, ...added] : null];
  });
}
