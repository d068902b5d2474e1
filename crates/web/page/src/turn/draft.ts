import type { ChoiceOption, MoveOption, Played, PositionView, PushOption, TurnEnd } from '../api/types';
import { checkArrows, direction, lossArrows, mark, type Picture, stepMarks } from './pictures';

/** What a dialog on the board is asking. */
export type Question =
  | { about: 'promotion'; options: MoveOption[] }
  | { about: 'losing-move'; move: MoveOption }
  | { about: 'losing-push'; push: PushOption };

/** A turn as far as it has been entered. Each step is one of those that the backend listed. */
export interface Draft {
  choice?: ChoiceOption;
  move?: MoveOption;
  push?: PushOption;
  /** Set once the turn is whole. */
  end?: TurnEnd;
  question?: Question;
}

export type Stage = 'choice' | 'move' | 'push' | 'done';

export function stageOf(view: PositionView, draft: Draft): Stage {
  if (draft.end) return 'done';
  if (draft.move) return 'push';
  return view.choices.length && !draft.choice ? 'choice' : 'move';
}

export function movesOf(view: PositionView, draft: Draft): MoveOption[] {
  return draft.choice?.moves ?? view.moves;
}

/** Whether no move from here has a push that does not lose. A warning would then be no help. */
export function everyTurnLoses(view: PositionView, draft: Draft): boolean {
  return draft.choice ? draft.choice.moves.every(move => move.every_push_loses) : view.every_turn_loses;
}

export function withChoice(choice: ChoiceOption): Draft {
  return { choice, end: choice.end ?? undefined };
}

export function withMove({ choice }: Draft, move: MoveOption, warn: boolean): Draft {
  if (warn && move.every_push_loses) return { choice, question: { about: 'losing-move', move } };
  return { choice, move, end: move.end ?? undefined };
}

export function withPush({ choice, move }: Draft, push: PushOption, warn: boolean): Draft {
  if (warn && push.loses) return { choice, move, question: { about: 'losing-push', push } };
  return { choice, move, push, end: push.end };
}

/** The draft without its open question, or else without its last step. */
export function undone({ choice, move, question }: Draft): Draft {
  if (question) return { choice, move };
  return move ? { choice } : {};
}

/** The draft that has the steps of a typed turn. */
export function typedDraft(view: PositionView, played: Played, warnings: boolean): Draft {
  const choice = view.choices.find(({ role }) => role === played.choice?.role);
  const draft = choice ? withChoice(choice) : {};
  const move = movesOf(view, draft).find(({ board }) => board === played.move?.board);
  if (!move) return draft;
  const warn = warnings && !everyTurnLoses(view, draft);
  const push = move.pushes.find(({ from }) => from === played.push?.from);
  return push ? withPush({ choice, move }, push, warn) : withMove(draft, move, warn);
}

/** Where each piece may go. */
export function targetsOf(moves: readonly MoveOption[]): Map<string, string[]> {
  const targets = new Map<string, string[]>();
  for (const move of moves) targets.set(move.from, [...(targets.get(move.from) ?? []), ...move.targets]);
  return targets;
}

/** The board with a draft on it, or nothing where the draft has no step yet. */
export function draftPicture(view: PositionView, draft: Draft, warnings: boolean): Picture | undefined {
  const { choice, move, push, end, question } = draft;
  if (end) return { fen: end.fen, marks: stepMarks(move, push) };
  if (move) {
    const pushes = move.pushes.flatMap(({ from, to, loses }) => [
      ...mark('pushable', from),
      ...direction({ from, to }, to),
      ...(warnings && loses ? [...mark('losing', from), ...mark('losing-ahead', to)] : mark('ahead', to)),
    ]);
    const explained = warnings && move.every_push_loses ? move.pushes : [];
    return {
      fen: move.board,
      marks: [...stepMarks(move), ...mark('check', move.check), ...pushes],
      arrows: checkArrows(question?.about === 'losing-push' ? [question.push] : explained),
    };
  }
  if (question?.about === 'losing-move') {
    return {
      fen: question.move.board,
      marks: stepMarks(question.move),
      arrows: lossArrows(question.move.pushes),
    };
  }
  const promotion = question?.about === 'promotion' ? question.options[0] : undefined;
  if (promotion) return { fen: promotion.board, marks: stepMarks(promotion) };
  return (
    choice && {
      fen: choice.board,
      marks: [...mark('moved', choice.square), ...mark('check', view.frame.check)],
    }
  );
}
