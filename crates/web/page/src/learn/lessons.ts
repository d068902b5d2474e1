import type { EndReason } from '../api/types';

/** One turn for the learner, who plays White. Turns are in coordinate form. */
export interface Task {
  /** Without one, the task goes on from where the last one ended. */
  fen?: string;
  text: string;
  /** What to do, in a few words. */
  goal: string;
  solution: string;
  /** The other turns that are right: those that match, or that end the game this way. */
  accepts?: RegExp | EndReason;
  /** Black's answer to a right turn. */
  reply?: string;
  right: string;
  wrong: string;
}

export interface Lesson {
  slug: string;
  title: string;
  summary: string;
  /** A lesson on the rules, or on how to use them against the opponent. */
  part: 'rules' | 'tactics';
  tasks: [Task & { fen: string }, ...Task[]];
}

export const LESSONS: Lesson[] = [
  {
    slug: 'push',
    title: 'The push',
    summary: 'Every turn moves one of their pawns too.',
    part: 'rules',
    tasks: [
      {
        fen: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
        text: 'A turn is an ordinary chess move, and then a push: one of your opponent’s pawns goes one square straight ahead. You pick the pawn, and you may not decline.',
        goal: 'Play e4, then push the pawn on f7.',
        solution: 'e2e4,f7f6',
        reply: 'g8h6,a2a3',
        right:
          'That turn is written e4/f6. Black answered in kind, with a knight move and a push of your a-pawn.',
        wrong:
          'That is a legal turn too. This time, move the pawn from e2 to e4, and then pick the pawn on f7.',
      },
      {
        fen: 'rnbqkbnr/1ppppp1p/8/p5p1/8/P1N1P2P/1PPP1PP1/R1BQKBNR w KQkq - 0 3',
        text: 'A push never captures and never goes two squares, but it can open a line. Check and mate are judged after it.',
        goal: 'Aim your queen at the king, then push the pawn between them.',
        solution: 'd1h5,f7f6',
        right: 'Checkmate, given by Black’s own pawn stepping aside.',
        wrong: 'From h5 the queen sees the king through f7.',
      },
    ],
  },
  {
    slug: 'skipped-push',
    title: 'The skipped push',
    summary: 'When no pawn can advance, the move is the turn.',
    part: 'rules',
    tasks: [
      {
        fen: '4k3/8/8/p6p/P7/5N2/8/4K3 w - - 0 1',
        text: 'A pawn can be pushed only if the square ahead of it is empty. When every enemy pawn is blocked, or none is left, the push is skipped. Here the a-pawn is blocked already.',
        goal: 'Block the h-pawn too.',
        solution: 'f3h4',
        right:
          'Nothing could be pushed, so the move was your whole turn. Blocking is how you stop helping a pawn to promote.',
        wrong: 'The h-pawn was free, so you had to push it. Put your knight on the square ahead of it.',
      },
    ],
  },
  {
    slug: 'choice',
    title: 'The choice',
    summary: 'A pawn pushed to the end becomes what its owner likes.',
    part: 'rules',
    tasks: [
      {
        fen: '4P3/6pk/8/8/r7/8/8/6K1 w - - 0 1',
        text: 'Black has just pushed your pawn to its last rank. Your turn begins with a choice: queen, rook, bishop or knight. The new piece may move at once.',
        goal: 'Choose a piece that can take the rook, and take it.',
        solution: 'Q@e8,e8a4,g7g6',
        accepts: /^[QB]@e8,e8a4,/,
        right: 'A choice, a move and a push, all in one turn.',
        wrong: 'A queen or a bishop on e8 can take the rook on a4 in this same turn.',
      },
      {
        fen: '4P3/p5k1/8/8/8/8/r7/6K1 w - - 0 1',
        text: 'If the piece that you choose checks the player who pushed it, you win on the spot. So think twice before you push a pawn to its last rank.',
        goal: 'Choose the piece that gives check.',
        solution: 'N@e8',
        right: 'The knight checks Black’s king, and the game is yours without a move.',
        wrong: 'Only a knight on e8 attacks the king on g7.',
      },
    ],
  },
  {
    slug: 'self-check',
    title: 'Self-check',
    summary: 'Push yourself into check, and you lose at once.',
    part: 'rules',
    tasks: [
      {
        fen: '4k3/7p/8/8/5p2/8/4K3/1N6 w - - 0 1',
        text: 'If your king is in check after your own push, you lose. The board marks such a push and asks first. See it happen once, here where it costs nothing.',
        goal: 'Move your knight, then push the pawn on f4.',
        solution: 'b1c3,f4f3',
        accepts: 'self-check',
        right:
          'That is a self-check: on f3 the pawn attacks your king. Pushing the h-pawn would have been safe.',
        wrong: 'A sound instinct. Just this once, leave your king where it is, and push the marked pawn.',
      },
      {
        fen: '6k1/b7/8/2p5/8/8/6PP/1N4K1 w - - 0 1',
        text: 'The check can also come along a line that the pawn leaves. Black’s only pawn stands between the bishop and your king, and you will have to push it.',
        goal: 'Find a turn that does not lose.',
        solution: 'g1f1,c5c4',
        accepts: /^g1[fh]1,/,
        right: 'With your king off the diagonal, the push did no harm.',
        wrong: 'The push opened the bishop’s diagonal. Step off it first.',
      },
    ],
  },
  {
    slug: 'defender',
    title: 'Push the defender away',
    summary: 'An unblocked pawn defends nothing.',
    part: 'tactics',
    tasks: [
      {
        fen: '6k1/pp3ppp/3p4/4n3/8/7P/PP3PP1/4R1K1 w - - 0 1',
        text: 'In chess the knight would be safe, because a pawn defends it. Here you push before Black can take back.',
        goal: 'Win the knight for nothing.',
        solution: 'e1e5,d6d5',
        right:
          'From d5 the pawn cannot take back. Remember it for your own pieces: only a blocked pawn is a sure defender.',
        wrong: 'Take on e5, and then push the pawn that could take back.',
      },
    ],
  },
  {
    slug: 'forced-self-check',
    title: 'Leave no safe push',
    summary: 'Your last pawn can be a weapon in their hands.',
    part: 'tactics',
    tasks: [
      {
        fen: '7k/p7/4K1P1/8/8/8/8/8 w - - 0 1',
        text: 'You have one pawn, so Black must push it, and on g7 it checks a king on h8. Black means to step out of the corner first.',
        goal: 'Keep the king in its corner.',
        solution: 'e6f7,a7a6',
        reply: 'a6a5,g6g7',
        right: 'Black’s king could not move, and the only push was a self-check.',
        wrong: 'The king can still go to g8 or g7. One king move takes both squares away.',
      },
    ],
  },
  {
    slug: 'first-trap',
    title: 'The first trap',
    summary: '1. e4/f6 already threatens mate.',
    part: 'tactics',
    tasks: [
      {
        fen: 'rnbqkbnr/1pppp1pp/p4p2/8/4P3/P7/1PPP1PPP/RNBQKBNR w KQkq - 0 2',
        text: 'You opened with e4/f6, and Black ignored it with a6/a3. The diagonal to Black’s king is open, and you mate in two.',
        goal: 'Give check, and push a pawn that frees no square for the king.',
        solution: 'd1h5,b7b6',
        accepts: /^d1h5,[abcfh]/,
        reply: 'g7g6,h2h3',
        right: 'Black’s only defence was to block with the g-pawn.',
        wrong:
          'Check from h5. Then leave the d-, e- and g-pawns alone: they would make room for the king, or block.',
      },
      {
        text: 'In chess the pawn on g6 would drive your queen away. Here a pawn makes a poor shield, because you can push it.',
        goal: 'Give mate.',
        solution: 'g1f3,g6g5',
        accepts: 'checkmate',
        right:
          'There were two ways: push the shield aside, or take it and push its defender. With Black, meet 1. e4/f6 at once: after Nh6, say, the knight can block on f7.',
        wrong: 'Leave the queen on h5, make a quiet move, and push the pawn on g6.',
      },
    ],
  },
];
