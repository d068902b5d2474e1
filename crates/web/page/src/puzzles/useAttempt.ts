import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend, type PuzzleQuestion } from '../api/backend';
import type { Played, PuzzleAnswer, PuzzleFault, PuzzleView, Reached } from '../api/types';
import { settings } from '../settings/settings';
import { playSound } from '../settings/sound';
import { turnsOf } from '../study/model/tree';
import { begunOf, goesOn, type HalfTurn } from '../turn/halfTurn';
import { announce } from '../ui/notices';
import { hintsOf, type PuzzleHint } from './hints';

/** The line begins one turn before the puzzle's position. */
export const START = 1;

/** How long a position stands before the next turn is shown. A solution must be slow enough to follow. */
const PAUSE_MS = { reply: 450, solution: 1100 };

/** A key, and how many of its hints have been given. */
interface Told {
  key: Played;
  shown: number;
  /** A step that was on the board, and from which nothing wins. */
  refuted?: string;
}

function nextHint(key: Played, shown: number, half: HalfTurn | undefined): Told {
  const all = hintsOf(key, half);
  const next = all.findIndex(({ done }, index) => index >= shown && !done);
  return { key, shown: next < 0 ? all.length : next + 1 };
}

interface State extends Pick<PuzzleView, 'result' | 'progress' | 'streak'> {
  /** The turns that are right so far. */
  line: Reached[];
  /** A wrong turn and its refutation, which stand after the line until the solver tries again. */
  wrong?: { line: Reached[]; fault: PuzzleFault };
  /** The position on the board. */
  at: number;
  /** Set while the board moves on to the last position by itself. */
  playing?: keyof typeof PAUSE_MS;
  /** Whether the solution ended the puzzle, and not the solver. */
  revealed?: boolean;
  finished: boolean;
  told?: Told;
}

export interface Attempt extends State {
  /** The line, and the wrong turns after it. */
  positions: Reached[];
  /** Missing while the steps on the board go another way. */
  hints?: Told & { all: PuzzleHint[] };
  goTo: (at: number) => void;
  play: (turn: string) => Promise<void>;
  retry: () => void;
  hint: () => Promise<void>;
  reveal: () => Promise<void>;
}

export function useAttempt(
  { id, line: first, result, progress, streak }: PuzzleView,
  half: HalfTurn | undefined,
): Attempt {
  const [state, setState] = useState<State>({
    line: first,
    at: 0,
    playing: 'reply',
    finished: false,
    result,
    progress,
    streak,
  });
  const change = (fields: Partial<State>): void => setState(old => ({ ...old, ...fields }));
  const { line, wrong, at, playing, told } = state;
  const hints = told && goesOn(told.key, half) ? { ...told, all: hintsOf(told.key, half) } : undefined;
  const positions = [...line, ...(wrong?.line ?? [])];
  const spoken = positions[at + 1]?.frame.played?.spoken;

  useLayoutEffect(() => {
    if (!playing || spoken === undefined) return;
    const step = (): void => {
      setState(old => ({ ...old, at: at + 1 }));
      announce(spoken);
    };
    const timer = setTimeout(step, playing === 'reply' && !settings.get().animation ? 0 : PAUSE_MS[playing]);
    return () => clearTimeout(timer);
  }, [playing, at, spoken]);

  // One question at a time, so that each answer meets the line that it was asked about.
  const asking = useRef<Promise<unknown>>(Promise.resolve());
  const latestLine = useRef(line);
  const askInOrder = (
    about: PuzzleQuestion,
    turns: string[],
    apply: (answer: PuzzleAnswer) => Partial<State>,
  ): Promise<void> => {
    const asked = asking.current.then(async () => {
      if (latestLine.current !== line) return;
      const answer = await backend.askPuzzle(id, about, {
        turns: [...turnsOf(line.slice(START + 1)), ...turns],
        begun: about === 'turn' ? undefined : begunOf(half),
      });
      const fields = apply(answer);
      latestLine.current = fields.line ?? line;
      change({
        result: answer.result,
        progress: answer.progress,
        streak: answer.streak,
        finished: answer.is_over,
        ...fields,
      });
    });
    asking.current = asked.catch(() => undefined);
    return asked;
  };

  return {
    ...state,
    positions,
    hints,
    goTo(to) {
      change({ at: to, playing: undefined });
      announce(positions[to]?.frame.played?.spoken ?? 'The start.');
    },
    play: turn =>
      askInOrder('turn', [turn], ({ line: more, fault, is_over }) => {
        const shown = { at: line.length, playing: more.length > 2 ? 'solution' : 'reply' } as const;
        if (fault) playSound('warning');
        else if (is_over) playSound('win');
        return fault
          ? { ...shown, wrong: { line: more, fault } }
          : { ...shown, line: [...line, ...more], told: undefined };
      }),
    retry: () => change({ wrong: undefined, at: line.length - 1, playing: undefined }),
    async hint() {
      const here = { wrong: undefined, at: line.length - 1 };
      if (hints) change({ ...here, told: nextHint(hints.key, hints.shown, half) });
      else
        await askInOrder('hint', [], ({ line: [first], begun_is_wrong }) => {
          const key = first?.frame.played;
          if (!key) return here;
          if (!begun_is_wrong) return { ...here, told: nextHint(key, 0, half) };
          half?.clear();
          return { ...here, told: { key, shown: 1, refuted: half?.move?.written ?? half?.choice?.written } };
        });
    },
    reveal: () =>
      askInOrder('solution', [], ({ line: more }) => ({
        line: [...line, ...more],
        at: line.length - 1,
        playing: 'solution',
        revealed: true,
        wrong: undefined,
        told: undefined,
      })),
  };
}
