import type { ComponentChildren, VNode } from 'preact';
import type { Color, Ending, Played, PositionView } from '../api/types';
import { Piece } from '../board/Piece';
import { classes } from '../lib/classes';
import { Icon, type IconName } from '../ui/Icon';
import { capital, opposite } from '../ui/words';
import { type Draft, everyTurnLoses, movesOf, stageOf } from './draft';

/** What the bar under the board says. */
export interface Words {
  title: string;
  text?: string;
  /** Whether the text is news, and not the usual advice. */
  stressed?: boolean;
  tone?: 'move' | 'push' | 'danger' | 'over';
  /** An icon, or the king of a colour. */
  sign: IconName | Color;
}

/** `own` is the side of whoever is looking. Beside clocks, nothing else on a phone says who had which colour. */
export function endingWords({ title, text, reason, winner }: Ending, own?: Color): Words {
  const titleSaysAll = winner && (reason === 'resignation' || reason === 'timeout');
  const ownResult = own && (own === winner ? 'You won.' : 'You lost.');
  return { title, text: titleSaysAll ? ownResult : text, tone: 'over', sign: 'summit' };
}

/** Says that a turn had no push, and why, if so. */
export function skipNote(played: Played | null | undefined): string | undefined {
  if (!played?.skipped || !played.move) return undefined;
  return `After ${played.move.written}, ${played.skipped.text.replace(/^./, first => first.toLowerCase())}`;
}

/** Asks for the next step. `who` is "Your", or "White’s" where both sides play. */
export function draftWords(
  view: PositionView,
  draft: Draft,
  warnings: boolean,
  who: string,
  note?: string,
): Words {
  const { side, check } = view.frame;
  const stage = stageOf(view, draft);
  if (stage === 'choice') {
    const text = note ?? `Pick a piece for ${view.choices[0]?.square ?? ''}.`;
    return { title: `${who} choice`, text, stressed: note !== undefined, tone: 'move', sign: side };
  }
  if (draft.move) {
    const title = `Now push a ${opposite(side)} pawn`;
    const losing = warnings ? draft.move.pushes.filter(push => push.loses) : [];
    if (losing.length === draft.move.pushes.length) {
      return { title: 'Every push loses', text: losing[0]?.loses?.text, tone: 'danger', sign: 'warning' };
    }
    const squares = new Intl.ListFormat('en', { type: 'disjunction' }).format(losing.map(push => push.from));
    const text = losing.length
      ? `Careful: pushing ${squares} loses.`
      : 'Pick a lit pawn, or the square ahead.';
    return { title, text, tone: 'push', sign: 'push' };
  }
  const moves = movesOf(view, draft);
  if (warnings && everyTurnLoses(view, draft)) {
    const text = moves[0]?.pushes[0]?.loses?.text;
    return { title: 'Every turn loses: no push is safe', text, tone: 'danger', sign: 'warning' };
  }
  const plan = moves.every(move => move.skipped) ? moves[0]?.skipped?.text : undefined;
  const advice = moves.some(move => move.skipped)
    ? `Move, then push a ${opposite(side)} pawn if you can.`
    : `Move, then push one of ${capital(opposite(side))}’s pawns.`;
  return {
    title: check ? `${who} move, in check` : `${who} move`,
    text: note ?? plan ?? advice,
    stressed: note !== undefined,
    tone: 'move',
    sign: side,
  };
}

export function Prompt({ words, children }: { words: Words; children?: ComponentChildren }): VNode {
  const { title, text, stressed, tone, sign } = words;
  return (
    <div class={classes('card prompt', tone, stressed && 'stressed')}>
      <span class="sign">
        {sign === 'white' || sign === 'black' ? <Piece color={sign} role="king" /> : <Icon name={sign} />}
      </span>
      <p role="status" aria-label="Prompt">
        <strong>{title}</strong> {text && <span>{text}</span>}
      </p>
      {children}
    </div>
  );
}
