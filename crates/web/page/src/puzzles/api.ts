import { persist, request } from '../api/client';
import type { PuzzleAnswer, PuzzleProgress, PuzzleTheme, PuzzleView } from '../api/types';
import { queryOf } from '../study/api';

const PUZZLES = '/internal/puzzles';

export function fetchNext(theme: string | undefined, after: string | undefined): Promise<PuzzleView> {
  return request('GET', `${PUZZLES}/next?${queryOf({ theme, after })}`);
}

export function fetchPuzzle(id: string): Promise<PuzzleView> {
  // Anything else could name another route.
  if (!/^[^aeiou\W]+$/.test(id)) return Promise.reject(new Error('there is no such puzzle'));
  return request('GET', `${PUZZLES}/${id}`);
}

export function fetchProgress(): Promise<PuzzleProgress> {
  return request('GET', `${PUZZLES}/progress`);
}

export function fetchThemes(): Promise<PuzzleTheme[]> {
  return request('GET', `${PUZZLES}/themes`);
}

/** Only a puzzle's first result counts, so asking again is harmless. */
export function ask(id: string, about: 'turn' | 'hint' | 'solution', turns: string[]): Promise<PuzzleAnswer> {
  return persist(() => request('POST', `${PUZZLES}/${id}/${about}`, { body: { turns } }));
}

/** A puzzle's address, or without `id` that of the next one. */
export function puzzleAddress({ id, ...fields }: { id?: string; theme?: string; after?: string }): string {
  const query = queryOf(fields);
  return `/puzzles${id ? `/${id}` : ''}${query && `?${query}`}`;
}
