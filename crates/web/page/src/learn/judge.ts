import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { PositionView, TableAnswer } from '../api/types';
import type { HalfTurn } from '../turn/halfTurn';
import type { EndingTask, Task, TurnTask } from './lessons';

/** A draw that has stood for so many turns of both sides is held. */
const HELD_TURNS = 16;

/** Where a task stands: its position, and the turns played since. */
export interface Place {
  fen: string;
  turns: string[];
}

export interface JudgedTurn {
  /** Missing while an ending goes on. */
  right?: boolean;
  text?: string;
  /** With the learner's turn, and the reply if it has one. */
  turns: string[];
  view: PositionView;
}

function probe({ fen, turns }: Place): Promise<TableAnswer> {
  return backend.smallEnding({ variant: 'standard', fen, turns });
}

async function judgeTurn(task: TurnTask, fen: string, turn: string): Promise<JudgedTurn> {
  const view = await fetchPosition({ fen, turns: [turn] });
  const right =
    turn === task.solution ||
    (task.accepts ?? []).some(part => turn.includes(part)) ||
    (task.check === 'mate' && view.ending?.reason === 'checkmate');
  const turns = right && task.reply ? [turn, task.reply] : [turn];
  return { right, text: right ? task.right : task.wrong, turns, view: await fetchPosition({ fen, turns }) };
}

async function judgeEnding(
  task: EndingTask,
  { fen, turns: before }: Place,
  turn: string,
): Promise<JudgedTurn> {
  const answer = await probe({ fen, turns: [...before, turn] });
  const known = answer.type === 'known' ? answer : undefined;
  const turns = [...before, turn, ...(known?.toughest ? [known.toughest] : [])];
  const view = await fetchPosition({ fen, turns });
  // The tables' result is the opponent's.
  const holds = task.until === 'draw' ? 'draw' : 'loss';
  const isKept = view.ending
    ? (view.ending.winner === null) === (task.until === 'draw')
    : known?.result.outcome === holds;
  if (!isKept) {
    const text = task.until === 'draw' ? 'Now the pawn cannot be stopped.' : 'That lets the win go.';
    return { right: false, text, turns, view };
  }
  const hasNewPiece = /[QR]/.test(view.frame.fen.split(' ')[0] ?? '');
  const isDone =
    view.ending !== null ||
    (task.until === 'promotion' && hasNewPiece) ||
    (task.until === 'draw' && turns.length >= HELD_TURNS);
  return isDone ? { right: true, text: task.right, turns, view } : { turns, view };
}

export function judge(task: Task, place: Place, turn: string): Promise<JudgedTurn> {
  return 'until' in task ? judgeEnding(task, place, turn) : judgeTurn(task, place.fen, turn);
}

/** A right turn, which keeps the move on the board if it can. */
export async function solutionAfter(task: Task, place: Place, half: HalfTurn | undefined): Promise<string> {
  if ('until' in task) {
    const answer = await probe(place);
    return (answer.type === 'known' && answer.rows[0]?.played.turn) || '';
  }
  const turns = half?.move?.pushes.map(({ end }) => end.turn) ?? [];
  if (turns.includes(task.solution)) return task.solution;
  const attempts = await Promise.all(turns.map(turn => judgeTurn(task, place.fen, turn)));
  return turns.find((_, index) => attempts[index]?.right) ?? task.solution;
}
