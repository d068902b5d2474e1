import { isRefusal, type PostApi, Refused, type SeatApi } from '../api/backend';
import type { Game, LiveEvent, LocalCommand, NewGame, SavedGame, Screen, Seated } from '../api/types';
import { showLoss } from '../ui/notices';
import { bookAtHand } from './book';
import { tablesForGame } from './endings';
import { board, search, untilAnswered } from './pools';
import { change, placed, type Row, rowOf, rows } from './rows';

/** As in crates/app/src/live/adaptive.rs. */
const ADAPTIVE_GAMES = 20;

const thinking = new Map<string, { revision: number; abort: AbortController }>();

async function played(id: string): Promise<Row & { game: SavedGame }> {
  const row = await rowOf(id);
  if (!row.game) throw new Refused('not-found', 'that is a record, and not a game played here');
  return { ...row, game: row.game };
}

async function adaptiveGames(): Promise<SavedGame[]> {
  return (await rows.below('adaptive', Infinity, ADAPTIVE_GAMES)).flatMap(({ game }) => game ?? []);
}

export async function adaptiveElo(): Promise<number> {
  return board.call('adaptiveElo', [await adaptiveGames()]);
}

export function obey(id: string, command: LocalCommand): Promise<Game> {
  return change(async () => {
    const row = await played(id);
    const recent = row.adaptive !== null && command.type === 'offer' ? await adaptiveGames() : [];
    const { game, entries } = await board.call('obey', [row.game, command, recent]);
    return [entries.map(entry => placed(entry, entry.summary.id === id ? row : undefined)), game];
  });
}

/** Has the engine think if it is its turn, and about nothing else. Of two tabs' turns, the first stands. */
function wakeEngine(id: string, row: Row | undefined): void {
  const [current, game] = [thinking.get(id), row?.engines_turn ? row.game : null];
  if (current?.revision === game?.revision) return;
  current?.abort.abort();
  thinking.delete(id);
  if (!row || !game) return;

  const [{ revision }, abort] = [game, new AbortController()];
  thinking.set(id, { revision, abort });
  const play = async (): Promise<void> => {
    const turn = await untilAnswered(async () =>
      search.call('enginesTurn', [game], {
        signal: abort.signal,
        file: bookAtHand(),
        tables: await tablesForGame(game, false),
      }),
    );
    await obey(id, { type: 'engine-plays', turn: { ply: row.summary.plies, turn, revision } });
  };
  play()
    .catch((error: unknown) => abort.signal.aborted || error instanceof Refused || showLoss(error))
    .finally(() => thinking.get(id)?.abort === abort && thinking.delete(id));
}

export async function createGame(request: NewGame): Promise<Seated> {
  const recent = request.adaptive ? await adaptiveGames() : [];
  return change(async () => {
    const entry = await board.call('create', [request, recent]);
    return [[placed(entry)], { id: entry.summary.id, token: '', color: entry.game?.seat ?? 'white' }];
  });
}

export async function screen(id: string): Promise<Screen> {
  return board.call('screen', [(await played(id)).game, undefined]);
}

/** Ends the games whose players' time ran out while no page showed them. */
export async function dropFlags(): Promise<void> {
  for (const { id } of await rows.below('deadline', Date.now(), Infinity))
    await obey(id, { type: 'check-flag' });
}

export function watchGame(id: string, signal: AbortSignal, onEvent: (event: LiveEvent) => void): void {
  let shown: SavedGame | undefined;
  let flag: number | undefined;
  const show = async (): Promise<void> => {
    clearTimeout(flag);
    const row = await played(id);
    if (row.deadline !== null && row.deadline <= Date.now()) {
      await obey(id, { type: 'check-flag' });
      return;
    }
    const now = await board.call('screen', [row.game, shown]);
    if (signal.aborted) return;
    shown = row.game;
    onEvent({ type: 'screen', ...now });
    wakeEngine(id, row);
    if (row.deadline !== null) flag = setTimeout(refresh, row.deadline - Date.now());
  };
  const fail = (error: unknown): void => {
    if (!isRefusal(error, 'not-found')) return showLoss(error);
    wakeEngine(id, undefined);
    onEvent({ type: 'deleted' });
  };
  let showing = Promise.resolve();
  const refresh = (): void => {
    showing = showing.then(() => (signal.aborted ? undefined : untilAnswered(show).catch(fail)));
  };
  signal.addEventListener(
    'abort',
    rows.watch(ids => ids.includes(id) && refresh()),
  );
  // A phone that sleeps stops the page's timers, and a page that is put away hears no other tab.
  document.addEventListener('visibilitychange', refresh, { signal });
  refresh();
}

export function seat(id: string): SeatApi {
  return {
    play: turn => untilAnswered(() => obey(id, { type: 'play', turn })),
    resign: () => obey(id, { type: 'resign' }),
    abort: () => obey(id, { type: 'abort' }),
    offer: (offer, revision) => obey(id, { type: 'offer', offer, revision }),
    accept: (offer, named) => obey(id, { type: 'accept', offer, id: named }),
    drop: (offer, named) => obey(id, { type: 'decline', offer, id: named }),
    async hint(begun) {
      const { game } = await played(id);
      return search.call('hint', [game, begun], { tables: await tablesForGame(game, true) });
    },
  };
}

export const post: PostApi = {
  receive: (letter, joining) =>
    change(async () => {
      const row = await rows.get(await board.call('letterId', [letter]));
      if (row && !row.game) throw new Refused('other', 'one of your records has the id of this link’s game');
      const receipt = await board.call('receive', [letter, row?.game ?? undefined, joining]);
      const { entry, fit } = receipt;
      return [entry && (fit !== 'new' || joining) ? [placed(entry, row)] : [], receipt];
    }),
};
