import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ChoiceOption, Color, Role } from '../api/types';
import { Piece } from '../board/Piece';
import { classes } from '../lib/classes';
import { capital } from '../ui/words';
import { borrowFocus } from './focus';

export function PieceOption(props: { color: Color; role: Role; wins?: boolean; onPick: () => void }): VNode {
  const { color, role, wins, onPick } = props;
  return (
    <button type="button" class={classes(wins && 'wins')} onClick={onPick}>
      <Piece color={color} role={role} />
      {capital(role)} {wins && <span class="badge">wins</span>}
    </button>
  );
}

interface Props {
  color: Color;
  choices: ChoiceOption[];
  /** Leaves the winning choices unmarked. */
  unaided: boolean;
  onPick: (choice: ChoiceOption) => void;
}

/** The four pieces of a choice. They stand in the prompt, and so hide nothing. */
export function Choices({ color, choices, unaided, onPick }: Props): VNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Whoever steps through a game by its buttons keeps their place.
    if (!document.activeElement?.matches('body, main, h1, .turn-board *')) return;
    return borrowFocus(ref.current);
  }, []);
  return (
    <div
      class="piece-options"
      role="dialog"
      aria-label={`Choose a piece for ${choices[0]?.square ?? ''}`}
      ref={ref}
    >
      {choices.map(choice => (
        <PieceOption
          key={choice.role}
          color={color}
          role={choice.role}
          wins={choice.wins && !unaided}
          onPick={() => onPick(choice)}
        />
      ))}
    </div>
  );
}
