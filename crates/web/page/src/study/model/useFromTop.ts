import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** For a tool's list of turns: its panel scrolls back to the best one when the turns listed are others. */
export function useFromTop<T extends HTMLElement>(answer: unknown, pending: unknown): RefObject<T | null> {
  const list = useRef<T>(null);
  useLayoutEffect(() => list.current?.parentElement?.scrollTo(0, 0), [answer, pending]);
  return list;
}
