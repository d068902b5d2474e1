// What a drill asks for and answers: the set line while that lasts, and then the book's good turns.
import type { BookRow, Played } from '../api/types';

/** Why a turn is not taken. */
export interface Objection {
  text: string;
  /** A good turn that leaves the set line is none. */
  isMiss: boolean;
}

/** It keeps to the turns that the book has an answer to, so that the player has something to find. */
export function reply(rows: BookRow[], set: string | undefined): string | undefined {
  const known = rows.filter(({ good, answered }) => good && answered);
  return set ?? known[Math.floor(Math.random() * known.length)]?.played.turn;
}

export function objection(played: Played, rows: BookRow[], right: Played[]): Objection {
  const row = rows.find(row => row.played.turn === played.turn);
  if (row?.good)
    return { text: `${played.written} is good too, but this line goes on otherwise.`, isMiss: false };
  if (right.some(({ move }) => move?.board === played.move?.board))
    return { text: 'The move is right. Think again about the push.', isMiss: true };
  if (row?.standing) return { text: `The book has better than ${played.written}.`, isMiss: true };
  // The book lists the best turns, so one that it lacks may be good only if all of those are.
  const isMiss = rows.some(({ standing, good }) => standing && !good);
  const verdict = isMiss
    ? 'is not among the book’s best turns'
    : 'may be good, but the book does not have it';
  return { text: `${played.written} ${verdict}.`, isMiss };
}
