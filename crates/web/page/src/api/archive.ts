import type { Tags } from '../lib/tags';
import { request, send } from './client';
import type { EditTags, GameList, ImportReport, StoredGame } from './types';

const ARCHIVE = '/internal/my-games';
export const EXPORT_ADDRESS = `${ARCHIVE}/export`;

const addressOf = (id: string): string => `${ARCHIVE}/${encodeURIComponent(id)}`;

export function listGames(query: Record<string, string> = {}): Promise<GameList> {
  return request('GET', `${ARCHIVE}?${new URLSearchParams(query).toString()}`);
}

export function fetchStored(id: string): Promise<StoredGame> {
  return request('GET', addressOf(id));
}

/** Saves a new record, or with `id` over an old one. */
export function saveRecord(pgn: string, id?: string): Promise<StoredGame> {
  return request(id ? 'PUT' : 'POST', id ? addressOf(id) : ARCHIVE, { body: { pgn } });
}

/** `seen` are the tags that the edit began with. Those that have come since are kept. */
export function saveTags(id: string, tags: Tags, seen: Tags): Promise<StoredGame> {
  const body: EditTags = { tags, seen: seen.map(([name]) => name) };
  return request('PUT', `${addressOf(id)}/tags`, { body });
}

export async function deleteGame(id: string): Promise<void> {
  await send('DELETE', addressOf(id));
}

export function importFile(file: Blob): Promise<ImportReport> {
  return request('POST', `${ARCHIVE}/import`, { body: file });
}
