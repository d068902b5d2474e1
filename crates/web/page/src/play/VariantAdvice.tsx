import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { FAIR } from '../ui/starts';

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
        White is well ahead from the usual start. A fair start makes the game level.
      </p>
      <button
        type="button"
        class="button"
        aria-describedby={id}
        aria-disabled={variant === FAIR.value}
        onClick={() => onChoose(FAIR.value)}
      >
        {variant === FAIR.value ? 'Chosen' : 'Choose it'}
      </button>
    </div>
  );
}
