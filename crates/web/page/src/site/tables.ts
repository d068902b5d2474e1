import { Refused } from '../api/backend';
import { TABLE_FILES } from './build';
import type { TableFile } from './pool';

/** It outlasts the site's versions. A file's name changes with its contents. */
const CACHE = `avalanche-endings ${new URL('.', document.baseURI).href}`;

const hasTables = Object.keys(TABLE_FILES).length > 0;

const fetched = new Map<string, Promise<TableFile>>();

/** A browser may have no cache, or no room in it. The table is then fetched on each visit. */
async function withCache<T>(task: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await task(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

async function keep(cache: Cache, path: string, file: Blob): Promise<void> {
  const paths = Object.values(TABLE_FILES);
  const stale = (await cache.keys()).filter(({ url }) => !paths.some(path => url.endsWith(path)));
  await Promise.all(stale.map(request => cache.delete(request)));
  await cache.put(path, new Response(file));
}

async function download(name: string, path: string): Promise<Blob> {
  // Not `Unanswered`, which would say that the whole app is away.
  const offline = (): never => {
    throw new Refused('other', `the table ${name} has not been fetched yet, and there is no network`);
  };
  const response = await fetch(path).catch(offline);
  if (!response.ok) throw new Refused('other', `the site has lost the table ${name} (${response.status})`);
  const file = await response.blob().catch(offline);
  await withCache(cache => keep(cache, path, file));
  return file;
}

async function load(name: string, path: string): Promise<TableFile> {
  const kept = await withCache(async cache => (await cache.match(path))?.blob());
  const forget = async (): Promise<void> => {
    fetched.delete(name);
    await withCache(cache => cache.delete(path));
  };
  return { name, file: kept ?? (await download(name, path)), forget };
}

/** Those of these tables that the site has, each from the cache or else the network. */
export function fetchTables(names: readonly string[]): Promise<TableFile>[] {
  return names.flatMap(name => {
    const path = TABLE_FILES[name];
    if (!path) return [];
    const table = fetched.get(name) ?? load(name, path);
    fetched.set(name, table);
    table.catch(() => fetched.delete(name));
    return [table];
  });
}

/** For a search, which can do without: those that come in time. The rest are there for the next one. */
export async function tablesAtHand(names: () => Promise<string[]>, patienceMs: number): Promise<TableFile[]> {
  const came: TableFile[] = [];
  if (!hasTables) return came;
  const coming = fetchTables(await names()).map(async table => came.push(await table));
  await Promise.race([Promise.allSettled(coming), new Promise(resolve => setTimeout(resolve, patienceMs))]);
  return [...came];
}
