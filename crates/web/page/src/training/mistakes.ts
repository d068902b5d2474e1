import type { BlameName, Color, Finding, MarkName, Phase } from '../api/types';
import { hasShape, readStored, removeStored, storedKeys, writeStored } from '../lib/stored';
import { today } from './days';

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
  time: number;
  mistakes: Mistake[];
}

export type KeptGame = ReviewedGame & { key: string };
export type DueMistake = Mistake & { game: KeptGame };

const SAMPLE = {
  side: '',
  variant: '',
  time: 0,
  mistakes: [
    {
      fen: '',
      played: '',
      advice: '',
      answers: [''],
      mark: '',
      blame: '',
      phase: '',
      loss: 0,
      step: 0,
      due: 0,
    },
  ],
};

function read(key: string): KeptGame | undefined {
  const game: unknown = readStored(key);
  return hasShape(game, SAMPLE) ? { ...(game as ReviewedGame), key } : undefined;
}

export function reviewedGame(id: string): ReviewedGame | undefined {
  return read(PREFIX + id);
}

/** The oldest first. */
function allGames(): KeptGame[] {
  return storedKeys(PREFIX)
    .flatMap(key => read(key) ?? [])
    .sort((one, other) => one.time - other.time);
}

export function ownGames(): KeptGame[] {
  return allGames().filter(({ side }) => side);
}

function isSame(one: Pick<Mistake, 'fen' | 'played'>, other: Mistake): boolean {
  return one.fen === other.fen && one.played === other.played;
}

/** Replaces what is kept of a game. A mistake that was known keeps its place in the schedule. */
export function keepGame(
  id: string,
  side: Color | '',
  variant: string,
  found: Omit<Mistake, 'step' | 'due'>[],
): boolean {
  const before = reviewedGame(id);
  const mistakes = found.map(mistake => {
    const { step = 0, due = today() } = before?.mistakes.find(known => isSame(mistake, known)) ?? {};
    return { ...mistake, step, due };
  });
  const isKept = writeStored(PREFIX + id, { side, variant, time: before?.time ?? Date.now(), mistakes });
  for (const { key } of allGames().slice(0, -GAMES_KEPT)) removeStored(key);
  return isKept;
}

/** An inaccuracy counts in the totals, but has too many answers for a puzzle. */
export function comesBack({ mark, step }: Mistake): boolean {
  return mark !== 'inaccuracy' && step <= INTERVALS.length;
}

/** Those that will come back, the soonest first, and of those the costliest. */
export function waitingMistakes(): DueMistake[] {
  const all = ownGames().flatMap(game =>
    game.mistakes.filter(comesBack).map(mistake => ({ ...mistake, game })),
  );
  return all
    .sort((one, other) => one.due - other.due || other.loss - one.loss)
    .filter((mistake, index) => all.findIndex(other => isSame(mistake, other)) === index);
}

export function dueMistakes(): DueMistake[] {
  return waitingMistakes().filter(({ due }) => due <= today());
}

/** Sets when a mistake comes back, in every game that has it. Gives the days until then, or nothing once it is learnt. */
export function reschedule(mistake: Mistake, isSolved: boolean): number | undefined {
  const [step, days] = isSolved ? [mistake.step + 1, INTERVALS[mistake.step]] : [0, 1];
  const moved = (known: Mistake): Mistake =>
    isSame(mistake, known) ? { ...known, step, due: today() + (days ?? 0) } : known;
  for (const { key, ...game } of ownGames().filter(({ mistakes }) =>
    mistakes.some(known => isSame(mistake, known)),
  ))
    writeStored(key, { ...game, mistakes: game.mistakes.map(moved) });
  return days;
}
