import type { VNode } from 'preact';
import type { Played } from '../api/types';
import { Written } from '../turn/Written';

export function numberOf({ move_number, side }: Played): string {
  return `${move_number}${side === 'white' ? '.' : '…'}`;
}

/** A turn in written form. Within a line, only White's have a number. */
export function TurnText({
  played,
  number,
}: {
  played: Played;
  number: 'always' | 'white' | 'never';
}): VNode {
  const numbered = number === 'always' || number === played.side;
  return (
    <>
      {numbered && <span class="number">{numberOf(played)} </span>}
      <Written written={played.written} pushed={played.push !== null} />
    </>
  );
}
