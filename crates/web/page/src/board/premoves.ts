import { premove } from '@lichess-org/chessground/premove';
import type { HeadlessState } from '@lichess-org/chessground/state';
import type { Dests, Key } from '@lichess-org/chessground/types';

/**
 * Chessground lets a king premove two squares only from the e-file, and the reversed game has one on d8.
 * Gives every premove where that king may still castle, and otherwise nothing.
 */
export function reversedPremoves(state: HeadlessState, fen: string): Dests | undefined {
  const rights = fen.split(' ')[2] ?? '';
  const castles = Object.entries<Key>({ q: 'b8', k: 'f8' }).flatMap(([right, to]) =>
    rights.includes(right) ? [to] : [],
  );
  if (castles.length === 0 || state.pieces.get('d8')?.role !== 'king') return undefined;
  return new Map(
    [...state.pieces.keys()].map(from => [
      from,
      [...premove(state, from), ...(from === 'd8' ? castles : [])],
    ]),
  );
}
