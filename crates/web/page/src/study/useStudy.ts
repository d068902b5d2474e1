import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StoredGame } from '../api/types';
import { type Draft, writeDraft } from './drafts';
import { pathTo, sketchOf, type Tree, turnsOf } from './tree';

const WRITE_MS = 300;

/** An analysis while it is on the board. */
export interface Study extends Pick<Draft, 'flipped' | 'review' | 'changed' | 'notices'> {
  tree: Tree;
  /** The node on the board. */
  at: number;
  stored?: StoredGame;
}

/** A function is given the study as it stands now, which matters after waiting for the server. */
export type Change = (fields: Partial<Study> | ((study: Study) => Partial<Study>)) => void;

export function draftOf({ tree, at, stored, ...rest }: Study): Draft {
  return { ...rest, sketch: sketchOf(tree), path: turnsOf(pathTo(tree, at)), base: stored?.pgn };
}

/** Holds a study, and keeps its draft up to date. */
export function useStudy(key: string, first: Study): [Study, Change] {
  const [study, setStudy] = useState(first);
  const latest = useRef(first);
  const written = useRef(first);

  useLayoutEffect(() => {
    const write = (): void => {
      if (written.current !== latest.current) writeDraft(key, draftOf(latest.current));
      written.current = latest.current;
    };
    const timer = setInterval(write, WRITE_MS);
    addEventListener('pagehide', write);
    return () => {
      clearInterval(timer);
      removeEventListener('pagehide', write);
      write();
    };
  }, [key]);

  const change: Change = update => {
    const old = latest.current;
    const fields = typeof update === 'function' ? update(old) : update;
    const changed = old.changed === true || (fields.tree ?? old.tree) !== old.tree;
    latest.current = { ...old, changed, ...fields };
    setStudy(latest.current);
  };
  return [study, change];
}
