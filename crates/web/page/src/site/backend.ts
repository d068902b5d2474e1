import type { Backend } from '../api/backend';
import { underWay } from '../lib/underWay';
import { deleteGame, exportGames, importGames, listGames, saveRecord, saveTags, storedGame } from './archive';
import { backUpGames, restoreGames } from './backup';
import { fetchBook } from './book';
import { BOARD_FILES, CLUB } from './build';
import { keeping } from './database';
import { endings, judgeRetry, lines } from './endings';
import { adaptiveElo, createGame, post, screen, seat, watchGame } from './live';
import { board, fetchPart, offline, search, study, untilAnswered } from './pools';
import { askPuzzle, puzzleResults, restorePuzzles, withPuzzles } from './puzzles';
import { review } from './review';

/** The application in this browser's own workers. */
export const siteBackend: Backend = {
  post,
  club: CLUB,
  keeping,
  away: offline,
  reach: () => fetchPart(BOARD_FILES.script),
  untilAnswered,
  info: () => board.call('info', []),

  position: query => board.call('position', [query]),
  readTurn: typed => board.call('readTurn', [typed]),

  adaptiveElo,
  createGame,
  screen,
  watchGame,
  gamePgn: async id => (await storedGame(id)).pgn,
  seat,

  listGames,
  storedGame,
  saveRecord,
  saveTags,
  deleteGame,
  importGames: file => underWay(importGames(file)),
  exportGames,
  backUpGames,
  restoreGames,

  nextPuzzle: async query => study.call('nextPuzzle', [query, await puzzleResults()], await withPuzzles()),
  puzzle: async id => study.call('puzzle', [id, await puzzleResults()], await withPuzzles()),
  puzzleProgress: async () => study.call('puzzleProgress', [await puzzleResults()], await withPuzzles()),
  puzzleThemes: async () => study.call('puzzleThemes', [await puzzleResults()], await withPuzzles()),
  askPuzzle,
  puzzleResults,
  restorePuzzles,

  expand: sketch => study.call('expand', [sketch]),
  writePgn: sketch => study.call('writePgn', [sketch]),
  readFile: (file, query) => study.call('readFile', [query], { file }),
  legality: position => board.call('legality', [position]),
  diagram: query => study.call('diagram', [query]),
  bulletin: query => study.call('bulletin', [query]),
  book: async line => study.call('book', [line], { file: await fetchBook() }),
  endings,
  smallEnding: line => study.call('smallEnding', [line]),
  judgeRetry,
  lines,
  review,
  solve: (query, signal) => search.stream('solve', [query], { signal }),
  problem: (query, signal) => search.stream('problem', [query], { signal }),
};
