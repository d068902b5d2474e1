import type { Api } from '@lichess-org/chessground/api';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Frame } from '../api/types';
import { useKeys } from '../lib/hooks';
import { announce } from '../ui/notices';
import { plyOf } from './usePlayback';

interface Options {
  frame: Frame;
  /** Whether a premove is for a later position, and not for this one while its steps are on their way. */
  ahead: boolean;
  /** Whether a piece can be picked up. */
  movable: boolean;
  /** Where each piece may go, once the board asks for a move. */
  targets: unknown;
}

/** Plays the premove when the board asks for a move, unless the game has taken another way than it was meant for. */
export function usePremove(ground: RefObject<Api | null>, { frame, ahead, movable, targets }: Options): void {
  const shown = useRef(frame);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = frame;
    const meant = frame.fen === before.fen || (ahead && plyOf(frame) > plyOf(before));
    if (!movable || !meant) ground.current?.cancelPremove();
    else if (targets) ground.current?.playPremove();
  }, [ground, frame, ahead, movable, targets]);

  useLayoutEffect(() => {
    const set = (from: string, to: string): void => announce(`Premove ${from} to ${to}. Escape cancels it.`);
    ground.current?.set({ premovable: { events: { set } } });
  }, [ground]);
  useKeys(movable && !targets ? { Escape: () => ground.current?.cancelPremove() } : {});
}
