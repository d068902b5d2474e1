import type { ComponentChildren, VNode } from 'preact';
import { classes } from '../lib/classes';
import { useKeys } from '../lib/hooks';
import { IconButton } from './controls';

interface Props {
  at: number;
  last: number;
  /** Draws the eye to the way back to the last position. */
  urgent?: boolean;
  onGo: (to: number) => void;
  onFlip: () => void;
  /** Further switches for the board. */
  children?: ComponentChildren;
}

export function StepButtons({ at, last, onGo }: Pick<Props, 'at' | 'last' | 'onGo'>): VNode {
  return (
    <>
      <IconButton icon="previous" label="Previous turn" disabled={at === 0} onClick={() => onGo(at - 1)} />
      <IconButton icon="next" label="Next turn" disabled={at === last} onClick={() => onGo(at + 1)} />
    </>
  );
}

/** The buttons and keys that step through a line of turns, and flip the board. */
export function Stepper({ at, last, urgent, onGo, onFlip, children }: Props): VNode {
  const go = (to: number) => (): void => {
    if (to !== at && to >= 0 && to <= last) onGo(to);
  };
  useKeys({ ArrowUp: go(0), ArrowLeft: go(at - 1), ArrowRight: go(at + 1), ArrowDown: go(last), f: onFlip });
  return (
    <div class={classes('stepper', urgent && 'urgent')}>
      <IconButton icon="flip" label="Flip the board" onClick={onFlip} />
      {children}
      <IconButton icon="first" label="Go to the start" disabled={at === 0} onClick={go(0)} />
      <StepButtons at={at} last={last} onGo={onGo} />
      <IconButton icon="last" label="Go to the end" disabled={at === last} onClick={go(last)} />
    </div>
  );
}
