import type { Begun, ChoiceOption, MoveOption, Played } from '../api/types';
import type { Arrow } from '../board/Board';
import { turnArrows } from './pictures';

/** The steps on the board of a turn that is not yet whole. */
export interface HalfTurn {
  choice?: ChoiceOption;
  move?: MoveOption;
  /** Takes the last of them off the board. */
  undo: () => void;
  /** Takes them all off. */
  clear: () => void;
}

/** A half turn whose move waits for its push. */
export type Pending = HalfTurn & { move: MoveOption };

/** As the backend is told of them. */
export function begunOf(half: HalfTurn | undefined): Begun {
  return { choice: half?.choice?.role, move: half?.move?.written };
}

/** Whether a turn goes on from the steps on the board. */
export function goesOn({ choice, move }: Played, half: HalfTurn | undefined): boolean {
  return (
    (!half?.choice || half.choice.role === choice?.role) && (!half?.move || half.move.board === move?.board)
  );
}

/** What is left to do of a turn that goes on from the steps on the board. */
export function restOf(turn: Played, half: HalfTurn | undefined): { text: string; arrows: Arrow[] } {
  const { push, written } = turn;
  return half?.move && push
    ? { text: `push ${push.from} to ${push.to}`, arrows: turnArrows({ move: null, push }) }
    : { text: `play ${written}`, arrows: turnArrows(turn) };
}
