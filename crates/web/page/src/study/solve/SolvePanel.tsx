import type { VNode } from 'preact';
import { remember } from '../../lib/remember';
import { useStore } from '../../lib/store';
import { Button } from '../../ui/controls';
import { capital, count } from '../../ui/words';
import type { ToolProps } from '../model/tool';
import { ProofLines } from './ProofLines';
import type { Proof, Proving } from './useProof';

const LENGTHS = Array.from({ length: 20 }, (_, index) => index + 1);

const preferences = remember('solve', { moves: 2, explain: true }, { moves: LENGTHS });

/** Says no more than is proved: what was not searched is unknown, and never "no win". */
function summaryOf({ query: { moves }, node, report, state }: Proof): [title: string, text: string] {
  const side = capital(node.frame.side);
  const { keys = [], searched = 0, complete = false } = report ?? {};
  const running = state === 'running';
  const cutShort = state === 'stopped' ? 'Stopped early' : 'Time ran out';
  const quickest = keys[0]?.[0]?.moves;
  if (quickest === undefined && searched < moves) {
    const known = searched ? `${side} has no forced win in ${searched}` : '';
    if (running) return ['Solving…', known && `${known}.`];
    return [`${cutShort}.`, known ? `${known}, but may have a longer one.` : 'Nothing is proved.'];
  }
  const unlisted = complete || running ? '' : `${cutShort}, so some defences and tries are missing.`;
  if (quickest === undefined) return [`${side} has no forced win in ${moves}.`, unlisted];
  const title = `${side} wins ${quickest ? `in ${quickest}` : 'at once'}.`;
  const slowest = Math.max(...keys.flat().map(key => key.moves));
  const found = `Found ${count(keys.length, 'key move')}${slowest > quickest ? ` for a win in up to ${slowest}` : ''}`;
  if (searched < moves)
    return [title, running ? `${found} so far.` : `${found}. ${cutShort}, so there may be more.`];
  return [title, `${found}. ${unlisted}`];
}

/** Proves a forced win. The proof stays while its lines are played on the board. */
export function SolvePanel({ line, node, onPlay, proving }: ToolProps & { proving: Proving }): VNode {
  const { moves, explain } = useStore(preferences);
  const { proof, start, stop } = proving;
  const running = proof?.state === 'running';
  const progress = running ? proof.report?.progress : undefined;
  const [title, text] = proof ? summaryOf(proof) : [];
  const play = (turns: string[]): void => onPlay([...(proof?.query.line.turns ?? []), ...turns]);
  return (
    <div class="solve">
      <div class="solve-form">
        <select
          aria-label="The most moves"
          value={moves}
          onChange={event => preferences.change({ moves: Number(event.currentTarget.value) })}
        >
          {LENGTHS.map(length => (
            <option key={length} value={length}>
              Win in {length}
            </option>
          ))}
        </select>
        <label>
          <input
            type="checkbox"
            checked={explain}
            onChange={() => preferences.change({ explain: !explain })}
          />
          Defences and tries
        </label>
        <Button
          kind={running ? undefined : 'primary'}
          disabled={!running && node.ending !== null}
          onClick={running ? stop : () => start({ line, moves, explain }, node)}
        >
          {running ? 'Stop' : 'Prove'}
        </Button>
      </div>
      <p role="status" aria-label="Proof">
        {proof ? (
          <>
            <strong>{title}</strong> <span class={proof.error ? 'error' : 'note'}>{proof.error ?? text}</span>
          </>
        ) : (
          <span class="note">
            {node.ending ? 'The game is over.' : 'Finds every turn that forces a win, and misses no defence.'}
          </span>
        )}
      </p>
      {progress && (
        <label class="solve-progress note">
          {progress.explaining ? 'Defences and tries' : `Win in ${progress.moves}`}
          <progress max={progress.total} value={progress.done} />
          {progress.done} of {progress.total}
        </label>
      )}
      {proof?.report && <ProofLines report={proof.report} onPlay={play} />}
      {proof && proof.node.frame.fen !== node.frame.fen && (
        <Button kind="quiet" icon="undo" onClick={() => play([])}>
          Back to this proof’s position
        </Button>
      )}
    </div>
  );
}
