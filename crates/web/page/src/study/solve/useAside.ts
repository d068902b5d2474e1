import { useState } from 'preact/hooks';
import { fetchPosition } from '../../api/positions';
import type { Aside, Frame, StudiedLine } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import type { Words } from '../../turn/Prompt';

export interface Walking {
  /** What has been asked for, if the board stands where it branches off. */
  asked?: Aside;
  /** What the board shows in place of its own position. */
  aside?: { frame: Frame; idle: Words };
  /** Shows it once the board has played `turns`. With no arguments it ends that. */
  show: (aside?: Aside | null, turns?: readonly string[]) => void;
}

/** Threats and set play follow a pass, which no tree of turns can hold, so they are only shown. */
export function useAside({ variant, turns }: StudiedLine): Walking {
  const [wanted, setWanted] = useState<{ aside: Aside; after: string }>();
  const asked = wanted?.after === turns.join() ? wanted.aside : undefined;
  const query = { variant, fen: asked?.fen, turns: asked?.turn ? [asked.turn] : [] };
  const { value } = useAnswer(asked ? JSON.stringify(query) : null, () => fetchPosition(query));
  const idle: Words = {
    title: `${value?.frame.played?.written ?? 'Play'} after a ${asked?.follows_pass ? 'pass' : 'draw'}`,
    text: 'It is only shown, since no game can reach it.',
    sign: 'summit',
  };
  return {
    asked,
    aside: value && { frame: value.frame, idle },
    show: (aside, after = []) => setWanted(aside ? { aside, after: after.join() } : undefined),
  };
}
