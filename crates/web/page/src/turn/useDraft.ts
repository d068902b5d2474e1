import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { Frame, PositionView, TurnEnd } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useLatest } from '../lib/hooks';
import { playSound } from '../settings/sound';
import { showError } from '../ui/notices';
import { type Draft, typedDraft } from './draft';

interface Options {
  variant: string;
  frame: Frame;
  canPlay: boolean;
  warnings: boolean;
  confirms?: boolean;
  /** If the promise fails, the turn is taken off the board. */
  onWhole: (end: TurnEnd, draft: Draft) => Promise<unknown>;
}

interface Entry {
  /** Missing while no turn can be entered. */
  view?: PositionView;
  error?: string;
  draft: Draft;
  setDraft: (draft: Draft) => void;
  enterText: (text: string) => Promise<void>;
  /** Present while a whole turn waits to be confirmed. */
  confirm?: () => void;
}

/** The turn being entered in a position. It is dropped when the position changes. */
export function useDraft({ variant, frame, canPlay, warnings, confirms, onWhole }: Options): Entry {
  const { fen } = frame;
  const key = canPlay ? `${variant} ${fen}` : null;
  const { value: view, error } = useAnswer(key, () => fetchPosition({ variant, fen }));
  const [kept, setKept] = useState<{ key: string | null; draft: Draft; held?: boolean }>();
  const draft: Draft = kept?.key === key ? kept.draft : {};
  const unanswered = useRef<Draft>(null);
  const reading = useRef<Promise<void>>(null);

  // The same position can arrive anew, as after a reconnection, and half a turn outlives that.
  // A whole one stays until it is answered, so that no second turn is sent after it.
  useLayoutEffect(() => {
    setKept(old =>
      (old?.draft.end && !old.held ? old.draft === unanswered.current : old?.key === key) ? old : undefined,
    );
  }, [key, frame]);

  const send = async (end: TurnEnd, whole: Draft): Promise<void> => {
    const drop = (): void => setKept(old => (old?.draft === whole ? undefined : old));
    unanswered.current = whole;
    try {
      await onWhole(end, whole);
      if (latest.current.frame !== frame) drop();
    } catch (cause) {
      showError(cause);
      drop();
    }
    if (unanswered.current === whole) unanswered.current = null;
  };

  const setDraft = (next: Draft): void => {
    setKept({ key, draft: next, held: confirms });
    if (next.question?.about.startsWith('losing')) playSound('warning');
    else if (next.push) playSound('push');
    else if (next.move && next.move !== draft.move) playSound(next.move.capture ? 'capture' : 'move');
    if (next.end && !confirms) void send(next.end, next);
  };
  const latest = useLatest({ key, frame, draft, setDraft });

  const read = async (typed: string): Promise<void> => {
    const before = latest.current.draft;
    if (!canPlay || before.end) throw new Error('it is not your turn');
    // What is typed goes on from the steps already entered, unless it has steps of that kind itself.
    const move = /[/,]/.test(typed) ? undefined : before.move?.written;
    const choice = typed.includes('@') ? undefined : before.choice?.written;
    const text = [choice, move, typed].filter(Boolean).join('/');
    const [position, { played }] = await Promise.all([
      fetchPosition({ variant, fen }),
      backend.readTurn({ variant, fen, text }),
    ]);
    const now = latest.current;
    if (
      now.key !== key ||
      (['choice', 'move', 'end'] as const).some(step => now.draft[step] !== before[step])
    )
      throw new Error(`the board has changed since ${typed} was typed`);
    now.setDraft(typedDraft(position, played, warnings));
  };

  /** Each text waits for the one before: a push that is typed quickly must not be read as a move. */
  const enterText = (typed: string): Promise<void> => {
    const entered = (reading.current?.then(() => read(typed)) ?? read(typed)).finally(() => {
      if (reading.current === entered) reading.current = null;
    });
    return (reading.current = entered);
  };

  const held = kept?.held ? draft.end : undefined;
  const confirm =
    held &&
    ((): void => {
      setKept({ key, draft });
      void send(held, draft);
    });

  return { view, error, draft, setDraft, enterText, confirm };
}
