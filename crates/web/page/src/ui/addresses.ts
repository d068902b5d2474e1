import type { Color, StudiedLine } from '../api/types';
import { queryOf } from '../lib/query';

/** The analysis board of a game, seen from the side that the visitor played. */
export function analysisAddress(id: string, color?: Color | null): string {
  return `/analysis?game=${id}${color === 'black' ? '&color=black' : ''}`;
}

/** The review begins there unasked. */
export function reviewAddress(id: string, color?: Color): string {
  return `${analysisAddress(id, color)}&tab=Review`;
}

export function conditionalsAddress(id: string, color?: Color): string {
  return `${analysisAddress(id, color)}&tab=Conditional`;
}

/** Without a line, the drill is of the standard game's book from its first turn. */
export function drillAddress(color: Color, line?: StudiedLine): string {
  return `/learn/drill?${queryOf({ color, variant: line?.variant, fen: line?.fen, turns: line?.turns.join(' ') })}`;
}

/** A puzzle's address, or without `id` that of the next one. */
export function puzzleAddress({ id, ...fields }: { id?: string; theme?: string; after?: string }): string {
  const query = queryOf(fields);
  return `/puzzles${id ? `/${id}` : ''}${query && `?${query}`}`;
}

export function playerAddress(name: string): string {
  return `/player/${encodeURIComponent(name)}`;
}

export function tournamentAddress(id: string): string {
  return `/tournament/${id}`;
}
