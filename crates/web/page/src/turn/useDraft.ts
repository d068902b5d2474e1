import { useLayoutEffect, useState } from 'preact/hooks';
import { fetchPosition, readTurn } from '../api/positions';
import type { Frame, PositionView, TurnEnd } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { playSound } from '../lib/sound';
import { showError } from '../shell/notices';
import { type Draft, newDraft, typedDraft } from './draft';

interface Options {
  variant: string;
  frame: Frame;
  canPlay: boolean;
  warnings: boolean;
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
}

/** The turn being entered in a position. It is dropped when the position changes. */
export function useDraft({ variant, frame, canPlay, warnings, onWhole }: Options): Entry {
  const { fen } = frame;
  const key = canPlay ? `${variant} ${fen}` : null;
  const { value: view, error } = useAnswer(key, () => fetchPosition({ variant, fen }));
  const [kept, setKept] = useState<{ key: string | null; draft: Draft }>();
  const draft = kept?.key === key ? kept.draft : view ? newDraft(view) : {};

  // The same position can arrive anew, as after a reconnection. Half a turn outlives that; a sent one does not.
  useLayoutEffect(() => setKept(old => (old?.key === key && !old.draft.end ? old : undefined)), [key, frame]);

  const setDraft = (next: Draft): void => {
    const state = { key, draft: next };
    setKept(state);
    if (next.question?.about.startsWith('losing')) playSound('warning');
    else if (next.push) playSound('push');
    else if (next.move && next.move !== draft.move) playSound(next.move.capture ? 'capture' : 'move');
    if (!next.end) return;
    onWhole(next.end, next).catch((cause: unknown) => {
      showError(cause);
      setKept(old => (old === state ? undefined : old));
    });
  };

  const enterText = async (typed: string): Promise<void> => {
    if (!canPlay || draft.end) throw new Error('it is not your turn');
    // What is typed goes on from the steps already entered, unless it has steps of that kind itself.
    const move = /[/,]/.test(typed) ? undefined : draft.move?.written;
    const choice = typed.includes('@') ? undefined : draft.choice?.written;
    const text = [choice, move, typed].filter(Boolean).join('/');
    const [position, { played }] = await Promise.all([
      fetchPosition({ variant, fen }),
      readTurn({ variant, fen, text }),
    ]);
    setDraft(typedDraft(position, played, warnings));
  };

  return { view, error, draft, setDraft, enterText };
}
