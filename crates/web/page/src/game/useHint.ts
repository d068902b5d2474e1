import { useState } from 'preact/hooks';
import type { SeatApi } from '../api/backend';
import type { Hint } from '../api/types';
import type { Arrow } from '../board/Board';
import { begunOf, goesOn, type HalfTurn, restOf } from '../turn/halfTurn';

interface Hinting {
  /** Missing once the player has gone another way. */
  shown?: { text: string; arrows: Arrow[] };
  ask: (seat: SeatApi) => Promise<void>;
}

/** The engine's hint for the steps that are still to be entered. */
export function useHint(revision: number, half: HalfTurn | undefined): Hinting {
  const [answer, setAnswer] = useState<{ revision: number; hint: Hint }>();
  const ask = async (seat: SeatApi): Promise<void> =>
    setAnswer({ revision, hint: await seat.hint(begunOf(half)) });

  const hint = answer?.revision === revision ? answer.hint : undefined;
  const turn = [hint?.better, hint].find(turn => turn && goesOn(turn, half));
  if (!hint || !turn) return { ask };
  const { text, arrows } = restOf(turn, half);
  const better = hint.better && turn === hint ? ` Better: undo, and play ${hint.better.written}.` : '';
  return { ask, shown: { text: `Hint: ${text}.${better}`, arrows } };
}
