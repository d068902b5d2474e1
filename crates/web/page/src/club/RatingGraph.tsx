import type { VNode } from 'preact';
import { dayLabel } from '../ui/words';

const STEP = 50;

/** A point for each game, evenly spaced: games come in bursts, with months between. */
export function RatingGraph({ history }: { history: [ended: number, rating: number][] }): VNode | null {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const ratings = history.map(([, rating]) => rating);
  const top = (Math.floor(Math.max(...ratings) / STEP) + 1) * STEP;
  const bottom = (Math.ceil(Math.min(...ratings) / STEP) - 1) * STEP;
  const points = ratings.map((rating, index) => `${index},${top - rating}`).join(' ');
  const [width, height] = [ratings.length - 1, top - bottom];
  return (
    <div class="rating-graph" role="img" aria-label={`The rating went from ${first[1]} to ${last[1]}`}>
      <p class="column note">
        <span>{top}</span> <span>{bottom}</span>
      </p>
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none">
        <polygon points={`0,${height} ${points} ${width},${height}`} />
        <polyline points={points} />
      </svg>
      <p class="note">
        <span>{dayLabel(first[0])}</span> <span>{dayLabel(last[0])}</span>
      </p>
    </div>
  );
}
