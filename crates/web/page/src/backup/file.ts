import { type BackedUpGame, backend } from '../api/backend';
import type { ImportReport, PuzzleResult } from '../api/types';
import { hasShape } from '../lib/stored';
import { browserItems, type Items, restoreBrowserItems } from './browser';

const FORMAT = 'avalanche-backup';
const VERSION = 1;
const MOST_MB = 256;
/** In characters, each of up to three bytes, so that a piece is within the limit on an import. */
const PIECE = 8 << 20;
const NEXT_GAME = '\n\n[Event "';

/** docs/site.md describes it. */
interface Backup {
  format: string;
  version: number;
  games: BackedUpGame[];
  puzzles: PuzzleResult[];
  browser: Items;
}

export interface Restored {
  games: number;
  known: number;
  puzzles: number;
  /** Of the games that came in as records. */
  imports: ImportReport[];
}

export async function writeBackup(): Promise<Blob> {
  const [games, puzzles] = await Promise.all([backend.backUpGames(), backend.puzzleResults()]);
  const backup: Backup = { format: FORMAT, version: VERSION, games, puzzles, browser: browserItems() };
  return new Blob([JSON.stringify(backup)], { type: 'application/json' });
}

export async function isBackup(file: Blob): Promise<boolean> {
  return (await file.slice(0, 64).text()).includes(`"${FORMAT}"`);
}

async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MOST_MB * 2 ** 20) throw new Error(`the file is over the limit of ${MOST_MB} MB`);
  const read: unknown = await new Response(file).json().catch(() => undefined);
  if (!hasShape(read, { format: '', version: 0 }) || read.format !== FORMAT) {
    if (await isBackup(file)) throw new Error('the backup is damaged or cut short');
    throw new Error('that is not a backup. Files of games are imported under My games');
  }
  if (read.version > VERSION) throw new Error('the backup is from a newer version of Avalanche chess');
  const parts = { games: [{ pgn: '' }], puzzles: [{ id: '', outcome: '', change: 0 }], browser: {} };
  for (const [name, sample] of Object.entries(parts))
    if (!hasShape(Reflect.get(read, name), sample)) throw new Error(`the backup’s "${name}" is damaged`);
  return read as Backup;
}

function* piecesOf(pgn: string): Generator<Blob> {
  for (let start = 0; start < pgn.length;) {
    const next = pgn.indexOf(NEXT_GAME, start + PIECE);
    const end = next < 0 ? pgn.length : next;
    yield new Blob([pgn.slice(start, end)]);
    start = end;
  }
}

/** Adds what the backup has and this place lacks, so a second time changes nothing. */
export async function restoreBackup(file: Blob): Promise<Restored> {
  const backup = await readBackup(file);
  const puzzles = await backend.restorePuzzles(backup.puzzles);
  const { added, known, left } = (await backend.restoreGames?.(backup.games)) ?? {
    added: 0,
    known: 0,
    left: backup.games,
  };
  const restored: Restored = { games: added, known, puzzles, imports: [] };
  for (const piece of piecesOf(left.map(({ pgn }) => pgn).join('\n'))) {
    const report = await backend.importGames(piece);
    restored.imports.push(report);
    restored.games += report.imported;
    restored.known += report.skipped;
  }
  restoreBrowserItems(backup.browser);
  return restored;
}
