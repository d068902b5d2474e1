import type { Tags } from '../lib/tags';
import { request, send } from './client';
import type { GameList, ImportReport, StoredGame } from './types';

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

export function saveTags(id: string, tags: Tags): Promise<StoredGame> {
  return request('PUT', `${addressOf(id)}/tags`, { body: { tags } });
}

export async function deleteGame(id: string): Promise<void> {
  await send('DELETE', addressOf(id));
}

export function importFile(file: Blob): Promise<ImportReport> {
  return request('POST', `${ARCHIVE}/import`, { body: file });
}
