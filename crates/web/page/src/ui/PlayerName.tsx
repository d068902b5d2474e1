import type { VNode } from 'preact';
import type { ShownRating } from '../api/types';
import { classes } from '../lib/classes';
import { playerAddress } from './addresses';
import { ratingLabel } from './words';

interface Props {
  name: string;
  rating?: ShownRating;
  bot?: boolean;
  online?: boolean;
}

/** An account's name, which leads to its profile. */
export function PlayerName({ name, rating, bot, online }: Props): VNode {
  return (
    <span class="player-name">
      {online !== undefined && (
        <span
          class={classes('presence', online && 'here')}
          role="img"
          aria-label={online ? 'Online' : 'Away'}
        />
      )}
      <a class="clipped" href={playerAddress(name)}>
        <bdi>{name}</bdi>
      </a>
      {bot && <span class="badge bot">Bot</span>}
      {rating && <span class="note">{ratingLabel(rating)}</span>}
    </span>
  );
}
