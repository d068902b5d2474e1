import type * as Api from '../api/types';
import type { TableFile } from './pool';
import { search, study } from './pools';
import { fetchTables, tablesAtHand } from './tables';

/** How long a search waits for endgame tables: a review should be the same each time, and a clock may be running. */
const PATIENCE_MS = { review: 30_000, analysis: 3000, game: 300 };

export function tablesForReview({ variant, fen, turns }: Api.StudiedLine): Promise<TableFile[]> {
  return tablesAtHand(() => study.call('tablesFor', [{ variant, fen, turns }, true]), PATIENCE_MS.review);
}

export function tablesForGame(game: Api.SavedGame, isHint: boolean): Promise<TableFile[]> {
  return tablesAtHand(() => study.call('tablesForGame', [game, isHint]), PATIENCE_MS.game);
}

export async function endings(line: Api.StudiedLine): Promise<Api.TableAnswer> {
  const tables = await Promise.all(fetchTables(await study.call('tablesFor', [line, false])));
  return study.call('endings', [line], { tables, needsTables: true });
}

export async function* lines(query: Api.LinesQuery, signal: AbortSignal): AsyncGenerator<Api.SearchInfo> {
  const tables = await tablesAtHand(() => study.call('tablesFor', [query.line, false]), PATIENCE_MS.analysis);
  yield* search.stream('lines', [query], { signal, tables });
}

export async function judgeRetry(query: Api.RetryQuery, signal: AbortSignal): Promise<Api.RetryVerdict> {
  return search.call('retry', [query], { signal, tables: await tablesForReview(query.line) });
}
