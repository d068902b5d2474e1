import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Color, Loss, PositionView } from '../api/types';
import { classes } from '../lib/classes';
import { Button, IconButton } from '../ui/controls';
import { type Draft, undone, withMove, withPush } from './draft';
import { borrowFocus } from './focus';
import { PieceOption } from './PieceOptions';

interface Props {
  view: PositionView;
  draft: Draft;
  orientation: Color;
  warn: boolean;
  onAnswer: (draft: Draft) => void;
}

/** The dialog for a draft's open question. */
export function Questions({ view, draft, orientation, warn, onAnswer }: Props): VNode | null {
  const { question } = draft;
  const color = view.frame.side;
  const onCancel = (): void => onAnswer(undone(draft));
  const common = { key: question?.about, orientation, onCancel };
  const warning = (title: string, loss: Loss | null, safe: string, bold: string, next: Draft): VNode => (
    <BoardDialog {...common} title={title} clearOf={loss?.king} danger>
      <p>{loss?.text}</p>
      <div class="row">
        <Button kind="primary" onClick={onCancel}>
          {safe}
        </Button>
        <Button kind="danger" onClick={() => onAnswer(next)}>
          {bold}
        </Button>
      </div>
    </BoardDialog>
  );

  switch (question?.about) {
    case undefined:
      return null;
    case 'promotion':
      return (
        <BoardDialog {...common} title="Promote your pawn" clearOf={question.options[0]?.to} beside>
          <div class="piece-options">
            {question.options.map(move => (
              <PieceOption
                key={move.promotion}
                color={color}
                role={move.promotion ?? 'pawn'}
                onPick={() => onAnswer(withMove(draft, move, warn))}
              />
            ))}
          </div>
        </BoardDialog>
      );
    case 'losing-move': {
      const { move } = question;
      const loss = move.pushes[0]?.loses ?? null;
      const title = `After ${move.written}, every push loses`;
      return warning(title, loss, 'Undo the move', 'Move anyway', withMove(draft, move, false));
    }
    case 'losing-push': {
      const { push } = question;
      const title = 'This push loses the game';
      return warning(title, push.loses, 'Go back', 'Push anyway', withPush(draft, push, false));
    }
  }
}

interface DialogProps {
  title: string;
  /** The dialog takes the other half of the board. */
  clearOf?: string;
  /** It stays in that square's half after all, to be close to the pointer. */
  beside?: boolean;
  orientation: Color;
  danger?: boolean;
  onCancel: () => void;
  children: ComponentChildren;
}

/** Not modal: the clock runs on, and the player may want to resign or to look back instead. */
function BoardDialog({
  title,
  clearOf,
  beside = false,
  orientation,
  danger,
  onCancel,
  children,
}: DialogProps): VNode {
  const id = useId();
  const ref = useRef<HTMLDivElement>(null);
  const squareIsLow = Number(clearOf?.[1]) <= 4 === (orientation === 'white');
  const atTop = squareIsLow !== beside;

  useLayoutEffect(() => {
    const before = document.activeElement;
    // The next key of a message being written must not answer the question.
    if (before instanceof HTMLInputElement && before.value && !before.closest('.turn-board')) return;
    ref.current?.scrollIntoView({ block: 'nearest' });
    return borrowFocus(ref.current);
  }, []);

  return (
    <div class={classes('board-dialog', atTop ? 'top' : 'bottom', beside && 'beside', danger && 'danger')}>
      <div class="backdrop" data-meaning="cancel" onClick={onCancel} />
      <div class="card column" role={danger ? 'alertdialog' : 'dialog'} aria-labelledby={id} ref={ref}>
        <h2 id={id}>{title}</h2>
        {children}
        {!danger && <IconButton icon="close" label="Cancel" onClick={onCancel} />}
      </div>
    </div>
  );
}
