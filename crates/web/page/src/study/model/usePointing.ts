import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Played } from '../../api/types';
import { useLatest } from '../../lib/hooks';
import { turnArrows } from '../../turn/pictures';
import type { ToolProps } from './tool';

/** Draws the turn that is pointed at in a tool's list, if that list is of the position on the board. */
export function usePointing({ pending, onArrows }: ToolProps, isFresh: boolean): (played?: Played) => void {
  const pointed = useRef<Played>(undefined);
  const latestOnArrows = useLatest(onArrows);
  useLayoutEffect(() => () => latestOnArrows.current(), [latestOnArrows]);
  return played => {
    if (played === pointed.current || (played && !isFresh)) return;
    pointed.current = played;
    onArrows(played && turnArrows(pending ? { move: null, push: played.push } : played));
  };
}
