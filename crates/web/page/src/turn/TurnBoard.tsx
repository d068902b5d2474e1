import type { Api } from '@lichess-org/chessground/api';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Color, Ending, Frame, TurnEnd } from '../api/types';
import { type Arrow, Board } from '../board/Board';
import type { Marks } from '../board/Squares';
import { useKeys, useLatest } from '../lib/hooks';
import { useSettings } from '../settings/settings';
import { Button } from '../ui/controls';
import { capital } from '../ui/words';
import {
  type Draft,
  draftPicture,
  everyTurnLoses,
  movesOf,
  stageOf,
  targetsOf,
  undone,
  withChoice,
  withMove,
  withPush,
} from './draft';
import type { HalfTurn } from './halfTurn';
import { framePicture, lossArrows, mark, stepMarks } from './pictures';
import { PawnMarks, supplyText, usePawnNotes } from './PawnNotes';
import { Choices } from './PieceOptions';
import { draftWords, endingWords, Prompt, skipNote, type Words } from './Prompt';
import { Questions } from './Questions';
import { TypedTurn } from './TypedTurn';
import { useDraft } from './useDraft';
import { usePlayback } from './usePlayback';
import { usePremove } from './usePremove';

const NUDGE = { translate: ['0', '-6px', '6px', '-3px', '0'] };

export interface TurnBoardProps {
  variant: string;
  /** The position. Where it follows the one before, its turn is shown step by step. Keep its identity stable. */
  frame: Frame;
  orientation: Color;
  /** Whose turns are entered here. Without it the board only shows. */
  plays?: Color | 'both';
  /** A whole turn was entered. It stays on the board until `frame` changes, or the promise fails. */
  onTurn?: (end: TurnEnd) => unknown;
  /** The steps of a turn that is not yet whole have changed. */
  onHalfTurn?: (half: HalfTurn | undefined) => void;
  arrows?: readonly Arrow[];
  /** Drawn on the board and explained under it. An ending that the position shows by itself need not be given. */
  ending?: Ending | null;
  /** The side that the visitor has in this game. */
  own?: Color;
  /** Overrides the player's setting for marking losing steps and asking first. */
  warnings?: boolean;
  /** For an exercise: no step is marked as winning or losing, whatever the player's settings. */
  unaided?: boolean;
  /** Whether the notes on the pawns may be shown. */
  notesPawns?: boolean;
  /** What the prompt says while no turn is being entered. */
  idle?: Words;
  /** Replaces the prompt's advice until the move is made. */
  note?: string;
  /** Replaces it at any step. */
  help?: string;
  /** What the prompt adds while a whole turn is on its way. */
  sending?: string;
  /** A whole turn waits on the board until it is confirmed. */
  confirms?: boolean;
  /** Laid over the board. */
  children?: ComponentChildren;
}

/** The board on which every turn is entered: by drag, click, touch, keys or text. */
export function TurnBoard(props: TurnBoardProps): VNode {
  const { variant, frame, orientation, plays, arrows = [], unaided = false, children } = props;
  const settings = useSettings();
  const warnings = !unaided && (props.warnings ?? settings.warnings);
  const latest = useLatest(props);
  const root = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>(null);
  const canPlay = !props.ending && (plays === 'both' || plays === frame.side);

  const [replayed, reportEntered] = usePlayback(frame);
  const { view, error, draft, setDraft, enterText, confirm } = useDraft({
    variant,
    frame,
    canPlay,
    warnings,
    confirms: props.confirms,
    async onWhole(end, { move, push }) {
      reportEntered({ picture: { fen: end.fen, marks: stepMarks(move, push) }, at: performance.now() });
      try {
        await latest.current.onTurn?.(end);
      } catch (cause) {
        reportEntered(undefined);
        ground.current?.cancelPremove();
        throw cause;
      }
    },
  });
  const ending = props.ending ?? view?.ending;
  const stage = view && !ending && !replayed ? stageOf(view, draft) : undefined;
  const entering = view && stage && stage !== 'done' ? view : undefined;
  const allLose = entering ? everyTurnLoses(entering, draft) : false;
  const warn = warnings && !allLose;

  const moves = entering && stage === 'move' && !draft.question ? movesOf(entering, draft) : undefined;
  const targets = useMemo(() => moves && targetsOf(moves), [moves]);
  // A move made before the steps have arrived, or before the last turn has been shown, waits as a premove.
  const early = canPlay && !stage && !ending;
  const premoving =
    plays !== 'both' && settings.premoves && !ending && (!canPlay || stage === 'done') && !confirm;
  const movable = targets || early ? frame.side : premoving ? plays : undefined;

  usePremove(ground, { frame, ahead: plays !== 'both', movable: movable !== undefined, targets });

  const { choice, move: waiting } = draft.end ? ({} as Draft) : draft;
  const undoStep = (): void => setDraft(undone({ ...draft, question: undefined }));
  const edits = useLatest({ undoStep, setDraft });
  useLayoutEffect(() => {
    const undo = (): void => edits.current.undoStep();
    const clear = (): void => edits.current.setDraft({});
    latest.current.onHalfTurn?.((choice ?? waiting) && { choice, move: waiting, undo, clear });
  }, [latest, edits, choice, waiting]);

  const movesBetween = (from: string, to: string): NonNullable<typeof moves> =>
    moves?.filter(move => move.from === from && move.targets.some(target => target === to)) ?? [];

  const marksAfter = (from: string, to: string): Marks | undefined => {
    const [move, another] = movesBetween(from, to);
    return view && move && !another
      ? draftPicture(view, withMove(draft, move, warn), warnings)?.marks
      : undefined;
  };

  const onMove = (from: string, to: string): void => {
    const options = movesBetween(from, to);
    if (options.length > 1) setDraft({ ...draft, question: { about: 'promotion', options } });
    else if (options[0]) setDraft(withMove(draft, options[0], warn));
  };

  const undo = (): void => setDraft(undone(draft));
  const canUndo = entering && (draft.choice ?? draft.move ?? draft.question);
  useKeys(confirm ? { Escape: () => setDraft({}) } : canUndo ? { Escape: undo, Backspace: undo } : {});

  const onPress = (square: string): void => {
    if (!entering || draft.question) return;
    const push = draft.move?.pushes.find(({ from, to }) => square === from || square === to);
    // Whoever played on after being warned that every push loses is not asked again.
    if (push) setDraft(withPush(draft, push, warn && !draft.move?.every_push_loses));
    else if (square === draft.move?.from) undo();
    // Whoever reaches for something else has missed the choice, or forgotten the push.
    else if (stage !== 'move') {
      const prompt = root.current?.querySelector('.prompt');
      if (stage === 'choice') prompt?.scrollIntoView({ block: 'nearest' });
      if (settings.animation) prompt?.animate(NUDGE, 300);
    }
  };

  const drafted = view && draftPicture(view, draft, warnings);
  const picture = replayed ?? drafted ?? framePicture(frame, ending);
  const example = warnings && allLose ? moves?.[0] : undefined;
  const choosing = mark('choosing', stage === 'choice' ? view?.choices[0]?.square : undefined);

  const notes = usePawnNotes(variant, frame.fen, props.notesPawns === true && !ending);
  // They are of the position before the turn.
  const pawnNotes = replayed || draft.move || draft.end ? undefined : notes;

  const words = (): Words => {
    const note = props.note ?? (pawnNotes ? supplyText(pawnNotes) : skipNote(frame.played));
    const side = capital(frame.side);
    const who = plays === 'both' ? `${side}’s` : 'Your';
    if (ending) return endingWords(ending, props.own);
    if (error) return { title: 'No turn can be entered', text: error, tone: 'danger', sign: 'warning' };
    if (view && !draft.end) {
      const asking = draftWords(view, draft, warnings, who, note);
      return props.help ? { ...asking, text: props.help, stressed: true } : asking;
    }
    if (draft.end && confirm) return { title: `Send ${draft.end.written}?`, tone: 'move', sign: frame.side };
    if (draft.end) return { title: `Playing ${draft.end.written}`, text: props.sending, sign: frame.side };
    if (canPlay) return { title: `${who} move`, tone: 'move', sign: frame.side };
    return props.idle ?? { title: `${side} to move`, text: note, sign: frame.side };
  };

  return (
    <div
      ref={root}
      class="turn-board"
      data-stage={stage ?? (replayed || early ? 'settling' : 'idle')}
      data-fen={frame.fen}
      onKeyDown={event => {
        if (event.key === 'Escape' && event.target instanceof HTMLInputElement && canUndo) undo();
      }}
    >
      <Board
        fen={picture.fen}
        orientation={orientation}
        marks={[...picture.marks, ...choosing]}
        arrows={[
          ...(picture.arrows ?? []),
          ...lossArrows(example?.pushes ?? []),
          ...(replayed || draft.end ? [] : arrows),
        ]}
        movable={movable}
        targets={targets}
        castling={variant.includes('reversed') ? frame.fen : undefined}
        onMove={onMove}
        marksAfter={marksAfter}
        onPress={onPress}
        ground={ground}
      >
        {pawnNotes && <PawnMarks notes={pawnNotes} orientation={orientation} />}
        {entering && (
          <Questions
            view={entering}
            draft={draft}
            orientation={orientation}
            warn={warn}
            onAnswer={setDraft}
          />
        )}
        {children}
      </Board>
      <Prompt words={words()}>
        {entering && stage === 'choice' && (
          <Choices
            color={frame.side}
            choices={entering.choices}
            unaided={unaided}
            onPick={picked => setDraft(withChoice(picked))}
          />
        )}
        {entering && (draft.move ?? draft.choice) && (
          <Button icon="undo" meaning={stage} onClick={undoStep}>
            Undo
          </Button>
        )}
        {confirm && (
          <>
            <Button onClick={() => setDraft({})}>Undo</Button>
            <Button kind="primary" onClick={confirm}>
              Send
            </Button>
          </>
        )}
        {plays && !ending && !confirm && <TypedTurn pushing={stage === 'push'} onText={enterText} />}
      </Prompt>
    </div>
  );
}
