import type { Newcomer, PuzzleQuestion } from '../api/backend';
import type * as Api from '../api/types';

type Results = Api.PuzzleResult[];

/** Those of crates/wasm/src/bin/board.rs. */
export interface BoardOperations {
  info(): Api.ServerInfo;
  position(query: Api.PositionQuery): Api.PositionView;
  readTurn(typed: Api.TypedTurn): Api.ReadTurn;
  legality(query: Api.PositionQuery): Api.Legality;
  filter(query: Api.ListQuery): Api.Filter;
  adaptiveElo(recent: Api.SavedGame[]): number;
  create(game: Api.NewGame, recent: Api.SavedGame[]): Api.LocalEntry;
  obey(game: Api.SavedGame, command: Api.LocalCommand, recent: Api.SavedGame[]): Api.Commanded;
  screen(game: Api.SavedGame, shown: Api.SavedGame | undefined): Api.Screen;
  gameEntry(game: Api.SavedGame, edit: Api.EditTags | null): Api.LocalEntry;
  letterId(letter: string): string;
  receive(letter: string, stored: Api.SavedGame | undefined, joining: Newcomer | undefined): Api.Receipt;
}

/** Those of crates/wasm/src/bin/engine.rs that answer quickly. */
export interface StudyOperations {
  recordEntry(id: string | undefined, pgn: string, edit: Api.EditTags | null): Api.LocalEntry;
  matching(typed: string, players: [string, string][]): boolean[];
  nextPuzzle(query: Api.PuzzleRequest, results: Results): Api.PuzzleView;
  puzzle(id: string, results: Results): Api.PuzzleView;
  puzzleProgress(results: Results): Api.PuzzleProgress;
  puzzleThemes(results: Results): Api.PuzzleTheme[];
  restoredPuzzles(results: Results, backup: Results): Results;
  expand(sketch: Api.Sketch): Api.GameTree;
  writePgn(sketch: Api.Sketch): string;
  readFile(query: Api.ReadQuery): Api.FileContents;
  diagram(query: Api.DiagramQuery): string;
  bulletin(query: Api.BulletinQuery): string;
  book(line: Api.StudiedLine): Api.BookPage;
  endings(line: Api.StudiedLine): Api.TableAnswer;
  smallEnding(line: Api.StudiedLine): Api.TableAnswer;
  /** For the last position, or for every one. */
  tablesFor(line: Api.StudiedLine, isWhole: boolean): string[];
  tablesForGame(game: Api.SavedGame, isHint: boolean): string[];
  reviewStage(query: Api.ReviewQuery, found: [Api.ReviewSearch, Api.ReviewLine][]): Api.ReviewStage;
}

/** The rest of them. */
export interface SearchOperations {
  enginesTurn(game: Api.SavedGame): string;
  hint(game: Api.SavedGame, begun: Api.Begun): Api.Hint;
  /** With the answer come all the results, if they have changed. */
  askPuzzle(
    id: string,
    about: PuzzleQuestion,
    turns: Api.PuzzleTurns,
    results: Results,
  ): [Api.PuzzleAnswer, Results | null];
  lines(query: Api.LinesQuery): Api.SearchInfo;
  solve(query: Api.SolveQuery): Api.SolveReport;
  problem(query: Api.ProblemQuery): Api.ProblemReport;
  retry(query: Api.RetryQuery): Api.RetryVerdict;
  reviewSearch(line: Api.StudiedLine, search: Api.ReviewSearch): Api.ReviewLine;
  /** It reports the new entries, in pieces. */
  import(listed: string[][]): Api.ImportReport;
}
