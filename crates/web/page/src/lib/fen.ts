import type { Color } from '../api/types';

export function sideToMove(fen: string): Color {
  return fen.includes(' w ') ? 'white' : 'black';
}
