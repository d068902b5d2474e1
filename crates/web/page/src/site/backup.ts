import { type BackedUpGame, Refused, type RestoredGames } from '../api/backend';
import type { LocalEntry } from '../api/types';
import { board, study } from './pools';
import { change, oldestFirst, placed, type Row, rows } from './rows';

export async function backUpGames(): Promise<BackedUpGame[]> {
  return (await oldestFirst()).map(({ id, summary: { updated }, pgn, game }) => ({ id, updated, pgn, game }));
}

/** Whether the later is the same played game, gone on from the earlier. */
function continues({ game: later }: LocalEntry, { game: earlier, summary }: LocalEntry): boolean {
  if (!later || !earlier || summary.status === 'over' || later.fen !== earlier.fen) return false;
  // Both players' copies of a game by post have its id.
  if (later.seat !== earlier.seat || later.opponent !== earlier.opponent) return false;
  return (
    later.revision > earlier.revision && `${later.turns} `.startsWith(earlier.turns && `${earlier.turns} `)
  );
}

type Fate = 'added' | 'known' | 'differs';

function fateOf(entry: LocalEntry, stored: Row | undefined, fingerprints: Set<string>): Fate {
  if (!stored) return !entry.game && fingerprints.has(entry.fingerprint) ? 'known' : 'added';
  if (stored.fingerprint === entry.fingerprint || continues(stored, entry)) return 'known';
  const tags = entry.game?.own_tags.map(String);
  const keepsTags = stored.game?.own_tags.every(tag => tags?.includes(String(tag)));
  return keepsTags && continues(entry, stored) ? 'added' : 'differs';
}

/** A game keeps its id and can be played on, unless that would overwrite anything. */
export async function restoreGames(games: BackedUpGame[]): Promise<RestoredGames> {
  const fingerprints = new Set((await rows.all()).map(({ fingerprint }) => fingerprint));
  const { max_games } = await board.call('info', []);
  let room = max_games - (await rows.count());

  const restore = async ({ id, updated, pgn, game }: BackedUpGame): Promise<Fate> => {
    if (id === undefined || room <= 0) return 'differs';
    const entry = await (game
      ? board.call('gameEntry', [game, null])
      : study.call('recordEntry', [id, pgn, null]));
    return change(async () => {
      const stored = await rows.get(entry.summary.id);
      const fate = fateOf(entry, stored, fingerprints);
      const time = Math.max(0, Math.min(Math.floor(updated ?? Infinity), Date.now()));
      return [fate === 'added' ? [placed(entry, stored, time)] : [], fate];
    });
  };
  const restored: RestoredGames = { added: 0, known: 0, left: [] };
  for (const game of games) {
    const fate = await restore(game).catch((error: unknown): Fate => {
      if (error instanceof Refused) return 'differs';
      throw error;
    });
    if (fate === 'differs') restored.left.push(game);
    else restored[fate]++;
    if (fate === 'added') room--;
  }
  return restored;
}
