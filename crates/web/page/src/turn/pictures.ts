import type { Ending, Frame, Played, PushOption } from '../api/types';
import type { Arrow } from '../board/Board';
import type { Mark, Marks } from '../board/Squares';

/** What the board shows at one moment. */
export interface Picture {
  fen: string;
  marks: Marks;
  arrows?: readonly Arrow[];
}

type Step = { from: string; to: string } | null | undefined;

export function mark(name: Mark, ...squares: (string | null | undefined)[]): Marks {
  return squares.flatMap(square => (square ? [[square, name] as const] : []));
}

/** The mark that points a push's chevrons its way, for the square that shows them. */
export function direction(push: Step, square: string | undefined): Marks {
  return push && push.to > push.from ? mark('white-pawn', square) : [];
}

export function stepMarks(move: Step, push?: Step): Marks {
  return [
    ...mark('moved', move?.from, move?.to),
    ...mark('pushed-from', push?.from),
    ...mark('pushed', push?.to),
    ...direction(push, push?.from),
  ];
}

/** A position, with the turn that led to it marked and its ending, if any, drawn. */
export function framePicture({ fen, played, check }: Frame, ending?: Ending | null): Picture {
  const marks = [...stepMarks(played?.move, played?.push), ...mark('check', check)];
  if (!ending?.king) return { fen, marks };
  const { king, attackers, line, push } = ending;
  const arrows = attackers.map((from): Arrow => ({ from, to: king, kind: 'danger' }));
  return {
    fen,
    marks: [...marks, ...mark('fatal', ...line)],
    // The last push has its mark. One that lost by the choice after it is a turn older.
    arrows: push && !played?.push ? [{ ...push, kind: 'push' }, ...arrows] : arrows,
  };
}

/** The arrows of a turn: its move, and its push. */
export function turnArrows({ move, push }: Pick<Played, 'move' | 'push'>): Arrow[] {
  const arrow = (step: Step, kind: Arrow['kind']): Arrow[] =>
    step ? [{ from: step.from, to: step.to, kind }] : [];
  return [...arrow(move, 'move'), ...arrow(push, 'push')];
}

/** The check that each losing push would give. */
export function checkArrows(pushes: readonly PushOption[]): Arrow[] {
  return pushes.flatMap(({ loses }): Arrow[] =>
    loses ? [{ from: loses.attacker, to: loses.king, kind: 'danger' }] : [],
  );
}

/** Pushes that are not marked on the board, with the checks that they would give. */
export function lossArrows(pushes: readonly PushOption[]): Arrow[] {
  return [...pushes.map(({ from, to }): Arrow => ({ from, to, kind: 'push' })), ...checkArrows(pushes)];
}
