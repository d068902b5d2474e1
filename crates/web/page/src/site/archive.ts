import { Refused } from '../api/backend';
import type {
  EditTags,
  GameList,
  ImportReport,
  ListQuery,
  LocalEntry,
  SaveRecord,
  StoredGame,
} from '../api/types';
import { dropFlags } from './live';
import { board, search, study } from './pools';
import { change, oldestFirst, placed, type Row, rowOf, rows } from './rows';

const IMPORT_MB = 32;
const ROWS_A_SEARCH = 500;

function stored({ summary: { id, kind }, pgn, tags, engine_off }: LocalEntry): StoredGame {
  return { id, kind, pgn, tags, mine: true, engine_off };
}

export async function listGames(query: ListQuery): Promise<GameList> {
  const { player, variant, result, below_rank, most } = await board.call('filter', [query]);
  await dropFlags();
  const size = (player ?? variant ?? result) ? ROWS_A_SEARCH : most + 1;
  const found: Row[] = [];
  for (let bound: number | undefined = below_rank; bound !== undefined && found.length <= most;) {
    const piece: Row[] = await rows.below('rank', bound, size);
    bound = piece[size - 1]?.rank;
    const fitting = piece.filter(
      ({ summary }) =>
        (variant ?? summary.variant) === summary.variant && (result ?? summary.result) === summary.result,
    );
    const players = fitting.map(({ summary }): [string, string] => [summary.white, summary.black]);
    const matches = player ? await study.call('matching', [player, players]) : [];
    found.push(...fitting.filter((_, index) => matches[index] ?? true));
  }
  const next = found.length > most ? String(found[most - 1]?.rank) : null;
  return { games: found.slice(0, most).map(({ summary }) => summary), next };
}

export async function storedGame(id: string): Promise<StoredGame> {
  return stored(await rowOf(id));
}

export function saveRecord({ pgn }: SaveRecord, id?: string): Promise<StoredGame> {
  return change(async () => {
    const before = id ? await rowOf(id) : undefined;
    if (before?.game) throw new Refused('other', 'a game played here cannot be changed: save a copy');
    const { max_games } = await board.call('info', []);
    if (!before && (await rows.count()) >= max_games)
      throw new Refused('other', `My games holds at most ${max_games} games`);
    const entry = await study.call('recordEntry', [id, pgn, null]);
    return [[placed(entry, before)], stored(entry)];
  });
}

export function saveTags(id: string, edit: EditTags): Promise<StoredGame> {
  return change(async () => {
    const before = await rowOf(id);
    const entry = await (before.game
      ? board.call('gameEntry', [before.game, edit])
      : study.call('recordEntry', [id, before.pgn, edit]));
    // A played game keeps its place in the list.
    return [[placed(entry, before, before.game ? before.summary.updated : undefined)], stored(entry)];
  });
}

export function deleteGame(id: string): Promise<void> {
  return change(async () => [[{ id, before: await rowOf(id) }], undefined]);
}

export async function importGames(file: Blob): Promise<ImportReport> {
  // The worker knows the limit too, but only once the whole file is in its memory.
  if (file.size > IMPORT_MB << 20)
    throw new Refused('other', `the file is over the limit of ${IMPORT_MB} MB`);
  const listed = (await rows.all()).map(({ fingerprint, importedAs }) => [
    ...new Set([fingerprint, importedAs ?? fingerprint]),
  ]);
  const writes: Promise<boolean>[] = [];
  const imported = (entry: LocalEntry): ReturnType<typeof placed> => {
    const swap = placed(entry);
    return { ...swap, after: { ...swap.after, importedAs: entry.fingerprint } };
  };
  const onReport = (piece: unknown): void => {
    const entries = piece as LocalEntry[];
    if (entries.length) writes.push(rows.swap(entries.map(imported)));
  };
  return search.call('import', [listed], { file, onReport, once: true }).finally(() => Promise.all(writes));
}

export async function exportGames(): Promise<Blob> {
  return new Blob(
    (await oldestFirst()).map(({ pgn }) => `${pgn}\n`),
    { type: 'application/x-chess-pgn' },
  );
}
