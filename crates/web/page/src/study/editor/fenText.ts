// Edits the text of a FEN. Whether the result is a position is for the backend to say.
import { read } from '@lichess-org/chessground/fen';
import type { Pieces } from '@lichess-org/chessground/types';

interface Fields {
  placement: string;
  side: string;
  castling: string;
  rest: string;
}

export function fieldsOf(fen: string): Fields {
  const [placement = '', side = 'w', castling = '-', ...rest] = fen.trim().split(/\s+/);
  return { placement, side, castling, rest: rest.join(' ') || '- 0 1' };
}

/** The pieces that can be made out, however the text is mistyped. */
export function piecesOf(fen: string): Pieces {
  const ranks = fieldsOf(fen)
    .placement.replace(/[^kqrbnp1-8/]/gi, '1')
    .split('/')
    .slice(0, 8);
  const spelt = ranks.map(rank => rank.replace(/\d/g, gap => '1'.repeat(Number(gap))).slice(0, 8));
  return read(spelt.join('/'));
}

export function withField(fen: string, name: keyof Fields, value: string): string {
  const { placement, side, castling, rest }: Fields = { ...fieldsOf(fen), [name]: value };
  return `${placement} ${side} ${castling} ${rest}`;
}

/** Which of KQkq a castling letter stands for. In 960 the letter is the rook's file. */
function rightOf(fen: string, letter: string): string {
  if (!/[a-h]/i.test(letter)) return letter;
  const color = letter < 'a' ? 'white' : 'black';
  const [king = 'e1'] =
    [...piecesOf(fen)].find(([, piece]) => piece.role === 'king' && piece.color === color) ?? [];
  const right = letter.toLowerCase() > king.charAt(0) ? 'k' : 'q';
  return color === 'white' ? right.toUpperCase() : right;
}

function lettersOf(fen: string): string[] {
  return fieldsOf(fen).castling.match(/[a-z]/gi) ?? [];
}

export function hasRight(fen: string, right: string): boolean {
  return lettersOf(fen).some(letter => rightOf(fen, letter) === right);
}

export function withRight(fen: string, right: string, held: boolean): string {
  const others = lettersOf(fen).filter(letter => rightOf(fen, letter) !== right);
  return withField(fen, 'castling', [...others, ...(held ? [right] : [])].sort().join('') || '-');
}
