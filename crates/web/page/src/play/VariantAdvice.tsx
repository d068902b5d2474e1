import type { VNode } from 'preact';
import { type VARIANTS, variantLabel } from '../lib/words';

/** The variant in which White's score is nearest to a half: see docs/theory.md. */
const FAIREST: (typeof VARIANTS)[number]['value'] = 'balanced';

interface Props {
  variant: string;
  onChoose: (variant: string) => void;
}

/** It keeps its button once that is pressed, so that the keyboard does not lose its place. */
export function VariantAdvice({ variant, onChoose }: Props): VNode {
  return (
    <p class="note variant-advice">
      Recommended as the fairest:{' '}
      <button type="button" aria-pressed={variant === FAIREST} onClick={() => onChoose(FAIREST)}>
        {variantLabel(FAIREST)}
      </button>
    </p>
  );
}
