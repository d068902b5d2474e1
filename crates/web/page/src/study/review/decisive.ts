import type { Color, Finding, ReviewReport } from '../../api/types';
import { capital } from '../../ui/words';
import type { Node } from '../model/tree';

/** In expected points: a side with this many is still in the game, and with that many should win. */
const HOLDING = 0.4;
const WINNING = 0.75;

const LOSERS: Partial<Record<string, Color>> = { '1-0': 'black', '0-1': 'white' };

/** A finding, with the turn that it is about and the expected points of its player. */
export interface Fault {
  finding: Finding;
  node: Node;
  side: Color;
  before: number;
  loss: number;
}

/** What goes wrong, if that is known, and what to play instead. */
export function explanation({ reason, advice }: Pick<Finding, 'reason' | 'advice'>): string {
  return `${reason ? `${reason.text}. ` : ''}${advice}.`;
}

function pointsOf({ standings }: ReviewReport, side: Color): number[] {
  return standings.map(({ white_points }) => (side === 'white' ? white_points : 1 - white_points));
}

/** The faults that are still on the reviewed line, in the order of the game. */
export function faultsOf(review: ReviewReport, line: readonly Node[]): Fault[] {
  const points = { white: pointsOf(review, 'white'), black: pointsOf(review, 'black') };
  return review.findings.flatMap(finding => {
    const node = line[finding.ply + 1];
    const side = node?.frame.played?.side;
    if (!node || !side) return [];
    const [before = 0, after = 0] = points[side].slice(finding.ply, finding.ply + 2);
    return [{ finding, node, side, before, loss: before - after }];
  });
}

export function worstFirst(faults: readonly Fault[]): Fault[] {
  const rank = ({ finding }: Fault): number => ['inaccuracy', 'mistake', 'blunder'].indexOf(finding.mark);
  return [...faults].sort((one, other) => rank(other) - rank(one) || other.loss - one.loss);
}

export interface TurningPoint {
  title: string;
  fault: Fault;
  /** Where the review is unsure, a fault that may have mattered as much. */
  runnerUp?: Fault;
}

/** The fault that best explains the result. */
export function decisive(
  review: ReviewReport,
  faults: readonly Fault[],
  result: string,
): TurningPoint | undefined {
  const named = review.decisive?.result === result ? review.decisive : undefined;
  const at = (ply?: number | null): Fault | undefined => faults.find(({ finding }) => finding.ply === ply);
  const fault = at(named?.ply);
  if (named && fault) return { title: named.heading, fault, runnerUp: at(named.runner_up) };
  return fallback(review, faults, result);
}

/** For a stored review that names no turn, and for a game that has changed since its review. */
function fallback(review: ReviewReport, faults: readonly Fault[], result: string): TurningPoint | undefined {
  const worst = worstFirst(faults);
  const loser = LOSERS[result];
  if (loser) {
    const lastHeld = pointsOf(review, loser)
      .map(points => points >= HOLDING)
      .lastIndexOf(true);
    const fault = worst.find(({ side, finding }) => side === loser && finding.ply >= lastHeld);
    if (fault) return { title: `Where ${capital(loser)} lost the game`, fault };
  } else if (result === '1/2-1/2') {
    const fault = worst.find(({ before, loss }) => before >= WINNING && before - loss < WINNING);
    if (fault) return { title: `Where ${capital(fault.side)} let the win go`, fault };
  }
  return worst[0] && { title: 'The costliest turn', fault: worst[0] };
}
