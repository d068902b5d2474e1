import type { VNode } from 'preact';
import type { Standing } from '../../api/types';
import { classes } from '../../lib/classes';

/** A score, in the colour of the side that it favours. */
export function Score({ of: { score, white_points } }: { of: Standing }): VNode {
  return <span class={classes('standing', white_points < 0.5 && 'black')}>{score}</span>;
}
