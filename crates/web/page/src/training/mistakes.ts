import type { BlameName, Color, Finding, MarkName, Phase } from '../api/types';
import { sideToMove } from '../lib/fen';
import { fieldsOf, hasShape, readStored, removeStored, storedKeys, writeStored } from '../lib/stored';
import { inDays, today } from './days';

const PREFIX = 'avalanche.mistakes.';
/** The days until a mistake comes back, after each time in a row that it is put right. After the last it is learnt. */
const INTERVALS = [1, 3, 7, 21, 60];
const GAMES_KEPT = 100;

/** A fault of the player's own, as a review found it. */
export interface Mistake extends Pick<Finding, 'advice' | 'answers' | 'reason'> {
  /** The position before it. */
  fen: string;
  played: string;
  mark: MarkName;
  blame: BlameName;
  phase: Phase;
  /** In expected points. */
  loss: number;
  /** How often in a row it has been put right. */
  step: number;
  /** The day on which it comes back. */
  due: number;
}

/** docs/compatibility.md promises that these stay readable. */
export interface ReviewedGame {
  /** Empty where the player had neither side. */
  side: Color | '';
  variant: string;
  /** Its start and its turns, which tell when it is opened again from elsewhere. */
  line?: string;
  time: number;
  mistakes: Mistake[];
}

export type KeptGame = ReviewedGame & { key: string };
export type DueMistake = Mistake & { game: KeptGame };

const GAME_DEFAULTS = { side: '', variant: 'standard', time: 0 };
const MISTAKE_DEFAULTS = {
  advice: '',
  mark: 'mistake',
  blame: 'move',
  phase: 'middlegame',
  loss: 0,
  step: 0,
  due: 0,
};
/** Without these a mistake cannot be asked. */
const QUESTION = { fen: '', played: '', answers: [''] };

function read(key: string): KeptGame | undefined {
  const saved = readStored(key);
  if (!hasShape(saved.mistakes, [{}])) return undefined;
  const mistakes = saved.mistakes
    .filter(mistake => hasShape(mistake, QUESTION))
    .map(mistake => ({ ...mistake, ...fieldsOf(mistake, MISTAKE_DEFAULTS) }) as Mistake);
  return { ...saved, ...fieldsOf(saved, GAME_DEFAULTS), mistakes, key } as KeptGame;
}

/** The oldest first. */
function allGames(): KeptGame[] {
  return storedKeys(PREFIX)
    .flatMap(key => read(key) ?? [])
    .sort((one, other) => one.time - other.time);
}

/** What is kept under an id, or else of the same line. */
export function reviewedGame(id: string, line: string, games = allGames()): KeptGame | undefined {
  return games.find(game => game.key === PREFIX + id) ?? games.find(game => game.line === line);
}

export function ownMistakes({ side, mistakes }: ReviewedGame): Mistake[] {
  return mistakes.filter(({ fen }) => sideToMove(fen) === side);
}

export function ownGames(): KeptGame[] {
  return allGames().filter(({ side }) => side);
}

function isSame(one: Pick<Mistake, 'fen' | 'played'>, other: Mistake): boolean {
  return one.fen === other.fen && one.played === other.played;
}

/**
 * Replaces what is kept of a game. A mistake that was known keeps its place in the schedule, and one that is being
 * learnt is not forgotten for a change of side, a deleted turn or its age. It gives nothing where the browser is full.
 */
export function keepGame(
  id: string,
  game: Required<Pick<ReviewedGame, 'side' | 'variant' | 'line'>>,
  found: Omit<Mistake, 'step' | 'due'>[],
): ReviewedGame | undefined {
  const games = allGames();
  const before = reviewedGame(id, game.line, games);
  const known = games.flatMap(({ mistakes }) => mistakes);
  const mistakes = found.map(mistake => {
    const { step = 0, due = today() } = known.find(other => isSame(mistake, other)) ?? {};
    return { ...mistake, step, due };
  });
  const begun = before?.mistakes.filter(old => old.step > 0 && !found.some(now => isSame(now, old))) ?? [];
  const kept: ReviewedGame = { ...game, time: before?.time ?? Date.now(), mistakes: [...mistakes, ...begun] };
  if (!writeStored(before?.key ?? PREFIX + id, kept)) return undefined;
  for (const old of games.filter(other => other !== before).slice(0, 1 - GAMES_KEPT))
    if (!ownMistakes(old).some(mistake => mistake.step > 0 && comesBack(mistake))) removeStored(old.key);
  return kept;
}

/** An inaccuracy counts in the totals, but has too many answers for a puzzle. */
export function comesBack({ mark, step }: Mistake): boolean {
  return mark !== 'inaccuracy' && step <= INTERVALS.length;
}

/** Those that will come back, the soonest first, and of those the costliest. */
function waitingMistakes(): DueMistake[] {
  const all = ownGames().flatMap(game =>
    ownMistakes(game)
      .filter(comesBack)
      .map(mistake => ({ ...mistake, game })),
  );
  return all
    .sort((one, other) => one.due - other.due || other.loss - one.loss)
    .filter((mistake, index) => all.findIndex(other => isSame(mistake, other)) === index);
}

export function dueMistakes(): DueMistake[] {
  return waitingMistakes().filter(({ due }) => due <= today());
}

/** What to say when none is due. */
export function nextReturn(): string {
  const [next] = waitingMistakes();
  return next
    ? `None is due today. The next comes back ${inDays(next.due - today())}.`
    : 'Review a game of yours, and its mistakes come back here.';
}

/** Sets when a mistake comes back, in every game that has it. Gives the days until then, or nothing once it is learnt. */
export function reschedule(mistake: Mistake, isSolved: boolean): number | undefined {
  const [step, days] = isSolved ? [mistake.step + 1, INTERVALS[mistake.step]] : [0, 1];
  const moved = (known: Mistake): Mistake =>
    isSame(mistake, known) ? { ...known, step, due: today() + (days ?? 0) } : known;
  for (const { key, ...game } of allGames().filter(({ mistakes }) =>
    mistakes.some(known => isSame(mistake, known)),
  ))
    writeStored(key, { ...game, mistakes: game.mistakes.map(moved) });
  return days;
}
