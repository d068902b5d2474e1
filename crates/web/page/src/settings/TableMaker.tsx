import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TableApi } from '../api/backend';
import { useAnswer } from '../api/useAnswer';
import { useLatest } from '../lib/hooks';
import { Button } from '../ui/controls';
import { showError } from '../ui/notices';
import { capital } from '../ui/words';

const POLL_MS = 1000;

interface Props {
  tables: TableApi;
  /** Whether the user has just been told of a damaged table. */
  mends?: boolean;
  /** Hears how many tables there are, whenever that changes. */
  onMade?: (tables: number) => void;
}

/** Offers to make the endgame tables of up to four men, and shows how far that has come. */
export function TableMaker({ tables, mends, onMade }: Props): VNode | null {
  const [asked, setAsked] = useState(0);
  const { value, error, last: set } = useAnswer(String(asked), tables.set);
  const askAgain = (): void => setAsked(old => old + 1);
  const latestOnMade = useLatest(onMade);
  useEffect(() => {
    if (!value && !error) return;
    if (value) latestOnMade.current?.(value.made);
    // Another tab may start the making, too.
    if (value && (value.made === value.all || !value.may_make)) return;
    const timer = setTimeout(
      () => setAsked(old => old + 1),
      typeof value?.percent === 'number' ? POLL_MS : 5 * POLL_MS,
    );
    return () => clearTimeout(timer);
  }, [value, error, latestOnMade]);

  if (error) return <p class="error">{error}</p>;
  if (!set) return null;
  if (set.made === set.all)
    return <p class="note">The engine knows every ending of up to four men exactly.</p>;
  if (!set.may_make) return <p class="note">On a shared server only the host can make endgame tables.</p>;
  if (set.percent !== null) {
    return (
      <div class="stack table-maker">
        <progress max={100} value={set.percent} aria-label="Making the endgame tables" />
        <p class="note">
          {set.made} of {set.all} tables are made. This goes on while you play.
        </p>
      </div>
    );
  }
  return (
    <div class="stack table-maker">
      {set.failure && <p class="error">{capital(set.failure)}.</p>}
      <Button icon="plus" onClick={() => void tables.make().then(askAgain, showError)}>
        {mends ? 'Make it again' : set.made ? 'Make the other tables' : 'Make the endgame tables'}
      </Button>
      <p class="note">The tables solve every ending of up to four men, and take a minute or two and 30 MB.</p>
    </div>
  );
}
