import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SolveKey, SolveReport, SolveTurn } from '../../api/types';
import { Written } from '../../turn/Written';
import { count } from '../../ui/words';

type Play = (turns: string[]) => void;

interface TurnsProps {
  /** They differ only in their push, so all but the first show just that. */
  turns: readonly SolveTurn[];
  after?: readonly (SolveTurn | undefined)[];
  onPlay: Play;
}

function Turns({ turns, after = [], onPlay }: TurnsProps): VNode {
  const before = after.flatMap(earlier => earlier?.turn ?? []);
  return (
    <span class="solve-turns">
      {turns.map(({ turn, written, pushed }, index) => (
        <button key={turn} type="button" aria-label={written} onClick={() => onPlay([...before, turn])}>
          <Written written={index ? written.slice(written.lastIndexOf('/')) : written} pushed={pushed} />
        </button>
      ))}
    </span>
  );
}

function Defences({ of: { turn: key, defences }, onPlay }: { of: SolveKey; onPlay: Play }): VNode | null {
  // There may be hundreds, so they are drawn only when asked for.
  const [open, setOpen] = useState(false);
  if (!defences?.length) return null;
  return (
    <details onToggle={event => setOpen(event.currentTarget.open)}>
      <summary>
        {count(defences.flatMap(({ turns }) => turns).length, 'defence')} to {key.written}
      </summary>
      <ul>
        {open &&
          defences.map(({ turns, answer, moves }) => (
            <li key={turns[0]?.turn}>
              <Turns turns={turns} after={[key]} onPlay={onPlay} /> <span class="note">then</span>{' '}
              <Turns turns={[answer]} after={[key, turns[0]]} onPlay={onPlay} />{' '}
              <span class="note unbroken">wins in {moves}</span>
            </li>
          ))}
      </ul>
    </details>
  );
}

/** The keys, a row for each move, and the tries. Pressing a turn plays up to it. */
export function ProofLines({
  report: { keys, tries },
  onPlay,
}: {
  report: SolveReport;
  onPlay: Play;
}): VNode {
  return (
    <>
      {keys.length > 0 && (
        <ul class="solve-keys" aria-label="Keys">
          {keys.map(group => (
            <li key={group[0]?.turn.turn}>
              {[...new Set(group.map(({ moves }) => moves))].map(moves => (
                <p key={moves}>
                  <span class="badge won">{moves ? `in ${moves}` : 'now'}</span>
                  <Turns
                    turns={group.filter(key => key.moves === moves).map(({ turn }) => turn)}
                    onPlay={onPlay}
                  />
                </p>
              ))}
              {group.map(key => (
                <Defences key={key.turn.turn} of={key} onPlay={onPlay} />
              ))}
            </li>
          ))}
        </ul>
      )}
      {tries.length > 0 && (
        <details>
          <summary>Tries, which just one move refutes</summary>
          <ul>
            {tries.map(({ turns, refutations }) => (
              <li key={turns[0]?.turn}>
                <Turns turns={turns} onPlay={onPlay} /> <span class="note">but</span>{' '}
                <Turns turns={refutations} after={[turns[0]]} onPlay={onPlay} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
