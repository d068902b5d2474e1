import type { Color } from '@lichess-org/chessground/types';

export function sideToMove(fen: string): Color {
  return fen.includes(' w ') ? 'white' : 'black';
}
