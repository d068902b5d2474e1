import type { VNode } from 'preact';
import type { PuzzleOutcome, PuzzleProgress, PuzzleResult, PuzzleStreak } from '../api/types';
import { classes } from '../lib/classes';
import { puzzleAddress } from '../ui/addresses';
import { Icon } from '../ui/Icon';

const OUTCOMES: Record<PuzzleOutcome, [words: string, tone?: string]> = {
  hinted: ['open'],
  solved: ['solved', 'won'],
  helped: ['solved with a hint'],
  failed: ['failed', 'lost'],
};

function signed({ outcome, change }: PuzzleResult): string {
  return `${outcome === 'failed' ? '−' : '+'}${Math.abs(change)}`;
}

interface Props {
  progress: PuzzleProgress;
  streak: PuzzleStreak;
  /** The result that this attempt has brought. */
  news?: PuzzleResult;
  note?: string;
  theme?: string;
}

/** The solver's rating, and a link back to each of the last few puzzles. */
export function Rating({
  progress: { rating, played, solved, recent },
  streak,
  news,
  note,
  theme,
}: Props): VNode {
  // The news already stands beside the rating.
  const earlier = recent.filter(({ id }) => id !== news?.id);
  const tally =
    streak.now > 1
      ? `${streak.now} in a row, best ${streak.best}`
      : played
        ? `${solved} of ${played} solved`
        : 'Puzzles adapt to it';
  return (
    <section class="card puzzle-rating" aria-label="Your rating">
      <p class="row">
        <span class="note">Your rating</span> <strong>{rating}</strong>{' '}
        {news && news.change !== 0 && (
          <span class={classes('badge', OUTCOMES[news.outcome][1])}>{signed(news)}</span>
        )}{' '}
        <span class="note">{note ?? tally}</span>
      </p>
      {earlier.length > 0 && (
        <ol aria-label="Recent puzzles">
          {earlier.map(result => (
            <li key={result.id}>
              <a
                class={classes('badge', OUTCOMES[result.outcome][1])}
                href={puzzleAddress({ id: result.id, theme })}
                title={`Puzzle ${result.id}, ${OUTCOMES[result.outcome][0]}`}
              >
                {result.outcome === 'helped' ? <Icon name="hint" /> : signed(result)}
              </a>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
