import { read } from '@lichess-org/chessground/fen';
import type { Color, Role } from '@lichess-org/chessground/types';
import { type ComponentChild, h, type VNode } from 'preact';
import { sideToMove } from '../lib/fen';
import { rowsOf } from './Squares';

// Chessground's style sheet draws a `piece` element inside `.cg-wrap`.
const piece = (color: Color, role: Role): ComponentChild => h('piece', { class: `${color} ${role}` });

/** A piece off the board, one em wide. */
export function Piece({ color, role }: { color: Color; role: Role }): VNode {
  return (
    <span class="piece cg-wrap" aria-hidden="true">
      {piece(color, role)}
    </span>
  );
}

/** A small still picture of a position. The side to move is at the bottom, unless another is named. */
export function MiniBoard({
  fen,
  orientation = sideToMove(fen),
}: {
  fen: string;
  orientation?: Color;
}): VNode {
  const pieces = read(fen);
  return (
    <span class="mini-board cg-wrap" aria-hidden="true">
      {rowsOf(orientation)
        .flat()
        .map(square => {
          const here = pieces.get(square);
          return here ? piece(here.color, here.role) : <span />;
        })}
    </span>
  );
}
