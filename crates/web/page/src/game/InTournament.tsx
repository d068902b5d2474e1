import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { InTournament as Place, Ruling } from '../api/types';
import { tournamentAddress } from '../ui/addresses';
import { showToast } from '../ui/notices';
import { capital, secondsLabel, resultLabel } from '../ui/words';

function rulingText({ decision, reason }: Ruling): string {
  if (decision.kind === 'time')
    return `${capital(decision.color)} is given ${secondsLabel(decision.seconds)}: ${reason}`;
  return decision.kind === 'result' ? `The result is ${resultLabel(decision.result)}: ${reason}` : reason;
}

/** A game's place in its tournament, and the rulings on it. */
export function InTournament({
  tournament: { id, name, round, leg, opening, rulings },
}: {
  tournament: Place;
}): VNode {
  const known = useRef(rulings.length);
  useLayoutEffect(() => {
    // A result tells itself, by ending the game.
    const added = rulings.slice(known.current).find(({ decision }) => decision.kind === 'time');
    known.current = rulings.length;
    if (added) showToast(rulingText(added), 'news');
  }, [rulings]);
  return (
    <div class="in-tournament">
      <p>
        <a href={tournamentAddress(id)}>
          <bdi>{name}</bdi>
        </a>
        , round {round}
        {leg !== null && `, game ${leg}`}
      </p>
      {opening && <p class="note">From the opening {opening}</p>}
      {rulings.map(ruling => (
        <p key={ruling.time} class="note">
          <strong>Ruling.</strong> {rulingText(ruling)}
        </p>
      ))}
    </div>
  );
}
