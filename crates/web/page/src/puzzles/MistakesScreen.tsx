import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fetchPosition } from '../api/positions';
import { useAnswer } from '../api/useAnswer';
import { navigate, useTitle } from '../lib/router';
import { Exercise } from '../study/review/Exercise';
import { Loading } from '../ui/Blank';
import { LinkButton } from '../ui/controls';
import { inDays } from '../training/days';
import { type DueMistake, dueMistakes, nextReturn, reschedule } from '../training/mistakes';

const TRAINING = '/puzzles/themes';

/** The player's own mistakes that are due, one after the other. */
export function MistakesScreen(): VNode {
  useTitle('Your mistakes');
  const [due] = useState(dueMistakes);
  const [index, setIndex] = useState(0);
  const mistake = due[index];
  if (!mistake)
    return (
      <div class="page">
        <h1>Your mistakes</h1>
        <p class="lede">{nextReturn()}</p>
        <p class="row page-actions">
          <LinkButton kind="primary" to="/games" label="My games" />
          <LinkButton to={TRAINING} label="Training" />
        </p>
      </div>
    );
  const onNext = index + 1 < due.length ? () => setIndex(index + 1) : undefined;
  return (
    <Returned key={index} mistake={mistake} place={`Mistake ${index + 1} of ${due.length}`} onNext={onNext} />
  );
}

function Returned({
  mistake,
  place,
  onNext,
}: {
  mistake: DueMistake;
  place: string;
  onNext?: () => void;
}): VNode {
  const line = { variant: mistake.game.variant, fen: mistake.fen, turns: [] };
  const { value, error } = useAnswer('positions', () =>
    Promise.all(
      [[], [mistake.played], mistake.answers.slice(0, 1)].map(turns => fetchPosition({ ...line, turns })),
    ),
  );
  const [before, played, better] = value ?? [];
  if (error) return <p class="page error">{error}</p>;
  if (!before || !played) return <Loading />;
  const onSettled = (isSolved: boolean): string => {
    const days = reschedule(mistake, isSolved);
    return days ? `It comes back ${inDays(days)}.` : 'You have learnt this one.';
  };
  return (
    <Exercise
      {...{ line, before, place, onNext, onSettled }}
      finding={mistake}
      played={played.frame.played}
      better={better?.frame.played}
      leaving="Back to the training"
      onLeave={() => navigate(TRAINING)}
    />
  );
}
