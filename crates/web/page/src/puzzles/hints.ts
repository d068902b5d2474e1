import { read } from '@lichess-org/chessground/fen';
import type { Played } from '../api/types';
import type { Arrow } from '../board/Board';
import { turnArrows } from '../turn/pictures';

export interface Hint {
  text: string;
  arrows: Arrow[];
}

/** A key, given away a little at a time: the choice, the piece, its move and the push. */
export function hintsOf({ choice, move, push }: Played): Hint[] {
  const hints: Hint[] = [];
  const chosen = choice ? `Choose a ${choice.role}. ` : '';
  if (choice) hints.push({ text: chosen.trim(), arrows: [] });
  if (!move) return hints;
  const role = move.written.includes('=') ? 'pawn' : (read(move.board).get(move.to)?.role ?? 'piece');
  hints.push(
    { text: `${chosen}Move the ${role} on ${move.from}.`, arrows: [{ from: move.from, kind: 'move' }] },
    { text: `${chosen}Play ${move.written}.`, arrows: turnArrows({ move, push: null }) },
  );
  if (push) {
    const text = `${chosen}Play ${move.written}, and push ${push.from} to ${push.to}.`;
    hints.push({ text, arrows: turnArrows({ move, push }) });
  }
  return hints;
}
