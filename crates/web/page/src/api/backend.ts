import type { Store } from '../lib/store';
import type { ClubApi } from './club';
import type { TournamentApi } from './tournaments';
import type * as Api from './types';

/** What the page tells apart. `busy` passes by itself. */
export type Reason = 'not-found' | 'busy' | 'other';

/** The backend answered, and said no. */
export class Refused extends Error {
  constructor(
    readonly reason: Reason,
    message: string,
  ) {
    super(message);
  }
}

/** The backend did not answer, so the request may or may not have reached it. */
export class Unanswered extends Error {}

export function isRefusal(error: unknown, reason: Reason): boolean {
  return error instanceof Refused && error.reason === reason;
}

/** All that the page asks of the application, wherever that runs. A request throws `Refused` or `Unanswered`. */
export interface Backend {
  /** Present on a server, where people meet. */
  hosting?: HostingApi;
  /** Present where there is none, and friends play by post. */
  post?: PostApi;
  /** A server that the site's publisher recommends. */
  club?: string;
  keeping: Store<Keeping>;
  /** True from an unanswered request until the backend answers again. */
  away: Store<boolean>;
  /** Makes sure that it answers. */
  reach(): Promise<unknown>;
  /** Waits out outages, for requests that are harmless to repeat. `whileBusy` also waits out a short `busy`. */
  untilAnswered<T>(requests: () => Promise<T>, options?: { whileBusy: boolean }): Promise<T>;
  info(): Promise<Api.ServerInfo>;

  position(query: Api.PositionQuery): Promise<Api.PositionView>;
  /** Reads a typed turn, or a move without its push, and refuses all else. */
  readTurn(typed: Api.TypedTurn): Promise<Api.ReadTurn>;

  /** The Elo of the next game against the adaptive engine. */
  adaptiveElo(): Promise<number>;
  createGame(game: Api.NewGame): Promise<Api.Seated>;
  screen(id: string): Promise<Api.Screen>;
  /** Tells the game's screen and then each change, through any outage, until it is aborted. */
  watchGame(id: string, signal: AbortSignal, onEvent: (event: Api.LiveEvent) => void): void;
  gamePgn(id: string): Promise<string>;
  seat(id: string, token: string): SeatApi;

  listGames(query: Api.ListQuery): Promise<Api.GameList>;
  storedGame(id: string): Promise<Api.StoredGame>;
  /** Saves a new record, or with `id` over an old one. */
  saveRecord(record: Api.SaveRecord, id?: string): Promise<Api.StoredGame>;
  saveTags(id: string, edit: Api.EditTags): Promise<Api.StoredGame>;
  deleteGame(id: string): Promise<unknown>;
  importGames(file: Blob): Promise<Api.ImportReport>;
  /** All of My games as PGN: the file, or where the browser can save it from without holding it all. */
  exportGames(): Promise<Blob | URL>;
  backUpGames(): Promise<BackedUpGame[]>;
  /** Present where a game can be restored as more than a record. */
  restoreGames?: (games: BackedUpGame[]) => Promise<RestoredGames>;

  nextPuzzle(query: Api.PuzzleRequest): Promise<Api.PuzzleView>;
  puzzle(id: string): Promise<Api.PuzzleView>;
  puzzleProgress(): Promise<Api.PuzzleProgress>;
  puzzleThemes(): Promise<Api.PuzzleTheme[]>;
  /** It waits out an outage: only a puzzle's first result counts, so asking again is harmless. */
  askPuzzle(id: string, about: PuzzleQuestion, turns: Api.PuzzleTurns): Promise<Api.PuzzleAnswer>;
  puzzleResults(): Promise<Api.PuzzleResult[]>;
  /** Gives the number that were new. */
  restorePuzzles(results: Api.PuzzleResult[]): Promise<number>;

  expand(sketch: Api.Sketch): Promise<Api.GameTree>;
  writePgn(sketch: Api.Sketch): Promise<string>;
  readFile(file: Blob, query: Api.ReadQuery): Promise<Api.FileContents>;
  legality(position: Api.PositionQuery): Promise<Api.Legality>;
  /** The text of an SVG file. */
  diagram(query: Api.DiagramQuery): Promise<string>;
  /** The text of an HTML file. */
  bulletin(query: Api.BulletinQuery): Promise<string>;
  book(line: Api.StudiedLine, signal: AbortSignal): Promise<Api.BookPage>;
  endings(line: Api.StudiedLine, signal: AbortSignal): Promise<Api.TableAnswer>;
  /** The same for three men, with no table made or fetched. */
  smallEnding(line: Api.StudiedLine): Promise<Api.TableAnswer>;
  judgeRetry(query: Api.RetryQuery, signal: AbortSignal): Promise<Api.RetryVerdict>;
  /** It goes on through any outage, until an answer is `done`. */
  lines: Stream<Api.LinesQuery, Api.SearchInfo>;
  review: Stream<Api.ReviewQuery, Api.ReviewEvent>;
  solve: Stream<Api.SolveQuery, Api.SolveReport>;
  problem: Stream<Api.ProblemQuery, Api.ProblemReport>;
}

export type PuzzleQuestion = 'turn' | 'hint' | 'solution';

/** The engine's answers as they come. Aborting stops its search. Throws `Unanswered` if they fall silent. */
type Stream<Query, Answer> = (query: Query, signal: AbortSignal) => AsyncIterable<Answer>;

/** What the holder of a seat can do. */
export interface SeatApi {
  /** A repeated turn is played once, so it is sent until it is answered. */
  play(turn: Api.NewTurn): Promise<Api.Game>;
  resign(): Promise<Api.Game>;
  abort(): Promise<Api.Game>;
  /** Makes an offer in the game as the player saw it. It never accepts one. */
  offer(offer: Api.Offer, revision: number): Promise<Api.Game>;
  accept(offer: Api.Offer, id: number): Promise<Api.Game>;
  /** Withdraws an offer, or declines the opponent's. */
  drop(offer: Api.Offer, id: number): Promise<Api.Game>;
  hint(begun: Api.Begun): Promise<Api.Hint>;
}

export interface HostingApi {
  club: ClubApi;
  tournaments: TournamentApi;
  tables: TableApi;
  invitation(id: string): Promise<Api.Link>;
  join(id: string, join: Api.Join): Promise<Api.Seated>;
  say(id: string, token: string, text: string): Promise<unknown>;
  /** Gives the seat to this browser. */
  claim(id: string, token: string): Promise<Api.Screen>;
  privateLink(id: string, token: string): Promise<Api.Link>;
  conditionals(id: string, token: string): Promise<Api.Conditionals>;
  setConditionals(id: string, token: string, conditionals: Api.NewConditionals): Promise<unknown>;
  /** A record's public link, if it has one. */
  publication(record: string): Promise<Api.Link | null>;
  setPublished(record: string, published: boolean): Promise<unknown>;
  publishedPgn(id: string): Promise<string>;
}

/** The endgame tables of up to four men, which a server makes for itself. */
export interface TableApi {
  set: () => Promise<Api.TableSet>;
  make: () => Promise<Api.TableSet>;
}

/** Who opens a game by post that is not stored. Its sender may, in another browser. */
export interface Newcomer {
  name: string;
  is_sender: boolean;
}

export interface PostApi {
  /** Stores what a friend's link adds to its game. A new game is stored only for one who is `joining` it. */
  receive(letter: string, joining?: Newcomer): Promise<Api.Receipt>;
}

/** Whether games are kept: `at-risk` only for a while, and `failing` or `newer` only until the page closes. */
export type Keeping = 'safe' | 'at-risk' | 'failing' | 'newer';

/** Without an id, the PGN may hold many games. */
export interface BackedUpGame {
  pgn: string;
  id?: string;
  updated?: number;
  game?: Api.SavedGame | null;
}

export interface RestoredGames {
  added: number;
  known: number;
  /** Those that can only be imported. */
  left: BackedUpGame[];
}

/** The entry point sets it, before anything is drawn. */
export let backend: Backend;

export function setBackend(chosen: Backend): void {
  backend = chosen;
}
