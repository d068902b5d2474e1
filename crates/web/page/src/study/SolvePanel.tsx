import type { VNode } from 'preact';
import { remember } from '../lib/remember';
import { useStore } from '../lib/store';
import { capital, count } from '../lib/words';
import { Button } from '../ui/controls';
import { ProofLines } from './ProofLines';
import type { ToolProps } from './Toolbox';
import { type Proof, useProof } from './useProof';

const LENGTHS = Array.from({ length: 20 }, (_, index) => index + 1);

const preferences = remember('solve', { moves: 2, explain: true }, { moves: LENGTHS });

/** Says no more than is proved: what was not searched is unknown, and never "no win". */
function verdictOf({ query: { moves }, node, report, state }: Proof): [title: string, text: string] {
  const side = capital(node.frame.side);
  const { keys = [], searched = 0, complete = false } = report ?? {};
  const why = state === 'stopped' ? 'Stopped' : 'Time ran out';
  const quickest = keys[0]?.[0]?.moves;
  if (quickest === undefined && searched < moves) {
    const known = searched ? `There is no win in ${searched}.` : '';
    return state === 'running' ? ['Solving…', known] : ['Unknown.', `${why}. ${known}`];
  }
  const title =
    quickest === undefined
      ? `${side} has no forced win in ${moves}.`
      : `${side} wins ${quickest ? `in ${quickest}` : 'at once'}.`;
  const found = keys.length ? `${count(keys.length, 'key move')} within ${moves}` : '';
  if (searched < moves)
    return [title, state === 'running' ? `${found} so far.` : `${found}. ${why}, so there may be more.`];
  const unlisted = complete || state === 'running' ? '' : `${why} before all defences and tries were listed.`;
  return [title, `${found && `${found}.`} ${unlisted}`];
}

/** Proves a forced win. The proof stays while its lines are played on the board. */
export function SolvePanel({ line, node, onPlay }: ToolProps): VNode {
  const { moves, explain } = useStore(preferences);
  const { proof, start, stop } = useProof();
  const running = proof?.state === 'running';
  const progress = running ? proof.report?.progress : undefined;
  const [title, text] = proof ? verdictOf(proof) : [];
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
