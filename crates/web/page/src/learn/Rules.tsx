import type { ComponentChildren, VNode } from 'preact';
import { useTitle } from '../lib/router';

function Rule({
  title,
  lesson,
  children,
}: {
  title: string;
  lesson?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {children}
      {lesson && (
        <a href={`/learn/${lesson}`} aria-label={`Try it on the board: ${title}`}>
          Try it on the board
        </a>
      )}
    </section>
  );
}

/** The whole of the rules, for a reader who knows chess. */
export function Rules(): VNode {
  useTitle('The rules');
  return (
    <div class="page prose">
      <p class="note">
        <a href="/learn">Learn</a>
      </p>
      <h1>The rules</h1>
      <p class="lede">
        Avalanche chess (Ralph Betza, 1977) is chess with one addition: after each of your moves, you must
        push one of your opponent’s pawns one square toward you.
      </p>
      <Rule title="The move">
        <p>
          Make an ordinary chess move. It must be legal by itself, even where your push would then block a
          check.
        </p>
      </Rule>
      <Rule title="The push" lesson="push">
        <p>
          Pick an enemy pawn with an empty square ahead, and advance it one square. A push never captures, and
          never goes two squares. You may not decline it, and it is skipped only where no enemy pawn can
          advance.
        </p>
        <p>A turn is written as the move, a slash, and the square where the pushed pawn lands: e4/f6.</p>
      </Rule>
      <Rule title="The choice" lesson="choice">
        <p>
          When you push a pawn to its last rank, its owner chooses a queen, rook, bishop or knight for it, as
          the first step of their turn. The new piece may move in that same turn. If it checks your king, you
          have lost.
        </p>
        <p>A choice is written first, with an @: in Q@d8/Ke3 the pawn on d8 becomes a queen.</p>
      </Rule>
      <Rule title="Self-check" lesson="self-check">
        <p>
          If your king is in check after your own push, you lose at once, even where your move would have been
          mate. That holds too where every push does it, so a player can run out of safe pushes.
        </p>
      </Rule>
      <Rule title="Checkmate and stalemate" lesson="mate-after-push">
        <p>
          They are judged when a player has to move: after the opponent’s push, and after their own choice. So
          a push can give a check, block one, or open a way out.
        </p>
      </Rule>
      <Rule title="En passant" lesson="en-passant">
        <p>
          It is judged after the push, which can bring the capturing pawn alongside or take it away. Betza’s
          own rules have no en passant, and a new game lets you switch it off.
        </p>
      </Rule>
      <Rule title="Draws">
        <p>
          A game is drawn with no claim by insufficient material, by a position’s third occurrence, or after
          fifty moves each with no capture, pawn move or push. Running out of time is a draw where the
          opponent has too little to win. A resignation always loses.
        </p>
      </Rule>
      <Rule title="Other starts">
        <p>
          In the balanced game White’s first turn has no push. In the reversed game Black’s king and queen
          change places, and that king castles two squares toward the rook as usual. In 960 the pieces are
          shuffled, and castle as in Chess960.
        </p>
      </Rule>
    </div>
  );
}
