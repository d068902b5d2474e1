import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { variantLabel, type VARIANTS } from '../ui/words';

/** The variant in which White's score is nearest to a half: see docs/theory.md. */
const FAIREST: (typeof VARIANTS)[number]['value'] = 'balanced';

interface Props {
  variant: string;
  onChoose: (variant: string) => void;
}

/** It keeps its button once that is pressed, so that the keyboard does not lose its place. */
export function VariantAdvice({ variant, onChoose }: Props): VNode {
  const id = useId();
  return (
    <div class="variant-advice">
      <p id={id} class="note">
        {variantLabel(FAIREST)} is the fairest in engine games, though White stays ahead.
      </p>
      <button
        type="button"
        class="button"
        aria-describedby={id}
        aria-disabled={variant === FAIREST}
        onClick={() => onChoose(FAIREST)}
      >
        {variant === FAIREST ? 'Chosen' : 'Choose it'}
      </button>
    </div>
  );
}
