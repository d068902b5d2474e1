import { request, send } from '../api/client';
import type { Color, ImportReport, StoredGame } from '../api/types';

export type Tags = [name: string, value: string][];

const ARCHIVE = '/internal/my-games';
export const EXPORT_ADDRESS = `${ARCHIVE}/export`;

const addressOf = (id: string): string => `${ARCHIVE}/${encodeURIComponent(id)}`;

/** The analysis board of a game, seen from the side that the visitor played. */
export function analysisAddress(id: string, color?: Color | null): string {
  return `/analysis?game=${id}${color === 'black' ? '&color=black' : ''}`;
}

export function fetchStored(id: string): Promise<StoredGame> {
  return request('GET', addressOf(id));
}

/** Saves a new record, or with `id` over an old one. */
export function saveRecord(pgn: string, id?: string): Promise<StoredGame> {
  return request(id ? 'PUT' : 'POST', id ? addressOf(id) : ARCHIVE, { body: { pgn } });
}

export function saveTags(id: string, tags: Tags): Promise<StoredGame> {
  return request('PUT', `${addressOf(id)}/tags`, { body: { tags } });
}

export async function deleteGame(id: string): Promise<void> {
  await send('DELETE', addressOf(id));
}

export function importFile(file: Blob): Promise<ImportReport> {
  return request('POST', `${ARCHIVE}/import`, { body: file });
}

export function tagValue(tags: Tags, name: string): string {
  return tags.find(([other]) => other === name)?.[1] ?? '';
}

/** Such as "Ada – Bo", or nothing where neither player is named. */
export function playersOf(tags: Tags): string {
  const [white, black] = [tagValue(tags, 'White'), tagValue(tags, 'Black')];
  return white || black ? `${white || 'White'} – ${black || 'Black'}` : '';
}

/** A PGN date without the parts that are unknown. */
export function dateLabel(date: string): string {
  return date.replace(/\.?\?+/g, '');
}
