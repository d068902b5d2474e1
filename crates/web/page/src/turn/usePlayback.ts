import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Frame } from '../api/types';
import { SLIDE_MS } from '../board/Board';
import { settings } from '../settings/settings';
import { playSound, type Sound } from '../settings/sound';
import { type Picture, stepMarks } from './pictures';

const STEP_MS = SLIDE_MS + 90;

/** A turn that was entered on this board, and so needs no showing. */
export interface Entered {
  picture: Picture;
  at: number;
}

/** The last scene has no picture: it is the position itself. */
interface Scene {
  picture?: Picture;
  sound?: Sound;
  ms?: number;
}

/** Counts turns from the game's first, to tell which position follows which. */
export function plyOf({ move_number, side }: Pick<Frame, 'move_number' | 'side'>): number {
  return 2 * move_number + (side === 'black' ? 1 : 0);
}

function scenesOf({ played, fen }: Frame, before: Frame, entered: Entered | undefined): Scene[] {
  if (!played || fen === before.fen || fen === entered?.picture.fen) return [];
  // The answer to an entered turn may arrive together with that turn.
  const unreported = entered && entered.picture.fen !== before.fen ? 1 : 0;
  if (plyOf(played) !== plyOf(before) + unreported) return [];

  const { choice, move, push } = played;
  const moveSound = move?.capture ? 'capture' : 'move';
  if (!settings.get().animation) return [{ sound: moveSound }];

  // A quick answer waits for the player's own push to come to rest.
  const rest = entered ? entered.at + STEP_MS - performance.now() : 0;
  const scenes: Scene[] = rest > 0 ? [{ picture: entered?.picture, ms: rest }] : [];
  if (choice && move) scenes.push({ picture: { fen: choice.board, marks: [] }, sound: 'notice' });
  if (move && push) scenes.push({ picture: { fen: move.board, marks: stepMarks(move) }, sound: moveSound });
  return [...scenes, { sound: push ? 'push' : moveSound }];
}

/**
 * Shows the turn that led to `frame` one step at a time, if the board stood just before it.
 * Gives the picture of the moment (nothing once the turn is over), and a way to report a turn entered here.
 */
export function usePlayback(frame: Frame): [Picture | undefined, (entered: Entered | undefined) => void] {
  const past = useRef<{ frame: Frame; entered?: Entered }>({ frame });
  const scenes = useMemo(() => {
    const { frame: before, entered } = past.current;
    past.current = { frame, entered: frame.fen === entered?.picture.fen ? entered : undefined };
    return scenesOf(frame, before, entered);
  }, [frame]);

  const [progress, setProgress] = useState({ scenes, index: 0 });
  const index = progress.scenes === scenes ? progress.index : 0;
  const scene = scenes[index];

  useLayoutEffect(() => {
    if (scene?.sound) playSound(scene.sound);
    if (!scene?.picture) return;
    const timer = setTimeout(() => setProgress({ scenes, index: index + 1 }), scene.ms ?? STEP_MS);
    return () => clearTimeout(timer);
  }, [scene, scenes, index]);

  return [
    scene?.picture,
    entered => {
      past.current.entered = entered;
    },
  ];
}
