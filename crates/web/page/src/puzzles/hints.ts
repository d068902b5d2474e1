import { read } from '@lichess-org/chessground/fen';
import type { Played } from '../api/types';
import type { Arrow } from '../board/Board';
import type { HalfTurn } from '../turn/halfTurn';
import { turnArrows } from '../turn/pictures';

export interface PuzzleHint {
  /** Whether the steps on the board have gone past it. */
  done: boolean;
  text: string;
  arrows: Arrow[];
}

/** A key, given away a little at a time: the choice, the piece, its move and the push. */
export function hintsOf({ choice, move, push }: Played, half: HalfTurn | undefined): PuzzleHint[] {
  const hints: PuzzleHint[] = [];
  const chosen = choice ? `Choose a ${choice.role}. ` : '';
  if (choice) hints.push({ done: half !== undefined, text: chosen.trim(), arrows: [] });
  if (!move) return hints;
  const role = move.written.includes('=') ? 'pawn' : (read(move.board).get(move.to)?.role ?? 'piece');
  const done = half?.move !== undefined;
  hints.push(
    { done, text: `${chosen}Move the ${role} on ${move.from}.`, arrows: [{ from: move.from, kind: 'move' }] },
    { done, text: `${chosen}Play ${move.written}.`, arrows: turnArrows({ move, push: null }) },
  );
  if (push) {
    const text = `${done ? 'Now' : `${chosen}Play ${move.written}, and`} push ${push.from} to ${push.to}.`;
    hints.push({ done: false, text, arrows: turnArrows({ move: done ? null : move, push }) });
  }
  return hints;
}
