import { queryOf } from '../lib/query';
import { persist, request } from './client';
import type { PuzzleAnswer, PuzzleProgress, PuzzleTheme, PuzzleTurns, PuzzleView } from './types';

const addressOf = (id: string): string => `/internal/puzzles/${encodeURIComponent(id)}`;

export function fetchNext(theme: string | undefined, after: string | undefined): Promise<PuzzleView> {
  return request('GET', `/internal/next-puzzle?${queryOf({ theme, after })}`);
}

export function fetchPuzzle(id: string): Promise<PuzzleView> {
  return request('GET', addressOf(id));
}

export function fetchProgress(): Promise<PuzzleProgress> {
  return request('GET', '/internal/puzzle-progress');
}

export function fetchThemes(): Promise<PuzzleTheme[]> {
  return request('GET', '/internal/puzzle-themes');
}

/** Only a puzzle's first result counts, so asking again is harmless. */
export function ask(
  id: string,
  about: 'turn' | 'hint' | 'solution',
  body: PuzzleTurns,
): Promise<PuzzleAnswer> {
  return persist(() => request('POST', `${addressOf(id)}/${about}`, { body }));
}
