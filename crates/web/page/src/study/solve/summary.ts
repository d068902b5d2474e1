import type { ProblemProgress } from '../../api/types';
import { capital, count } from '../../ui/words';
import type { Proof } from './useProof';

type Summary = [title: string, text: string];

/** Says no more than is proved: what was not searched is unknown, and never "no win". */
function ofWin({ task: { moves }, node, win, state }: Proof): Summary {
  const side = capital(node.frame.side);
  const { keys = [], searched = 0, complete = false } = win ?? {};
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

function ofProblem({ problem, state }: Proof): Summary {
  if (!problem?.solution)
    return state === 'running' ? ['Solving…', ''] : ['Stopped early.', 'Nothing is proved.'];
  return [problem.solution.summary, problem.solution.caption];
}

export function summaryOf(proof: Proof): Summary {
  return proof.task.kind === 'win' ? ofWin(proof) : ofProblem(proof);
}

/** The part of the work that is in hand, and how many of the first turns it has judged. */
export function progressOf({ win, problem, state }: Proof): ProblemProgress | null | undefined {
  if (state !== 'running') return undefined;
  if (!win?.progress) return problem?.progress;
  const { explaining, moves, done, total } = win.progress;
  return { stage: explaining ? 'Defences and tries' : `Win in ${moves}`, done, total };
}
