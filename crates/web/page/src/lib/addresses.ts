import type { Color } from '../api/types';

/** A query string, less the fields that are empty. */
export function queryOf(fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return new URLSearchParams(given).toString().replace(/%2F|%2C/g, decodeURIComponent);
}

/** The analysis board of a game, seen from the side that the visitor played. */
export function analysisAddress(id: string, color?: Color | null): string {
  return `/analysis?game=${id}${color === 'black' ? '&color=black' : ''}`;
}

/** A puzzle's address, or without `id` that of the next one. */
export function puzzleAddress({ id, ...fields }: { id?: string; theme?: string; after?: string }): string {
  const query = queryOf(fields);
  return `/puzzles${id ? `/${id}` : ''}${query && `?${query}`}`;
}
