import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StoredGame } from '../../api/types';
import { useEvent } from '../../lib/hooks';
import { showToast } from '../../ui/notices';
import { numberOf, resultLabel } from '../../ui/words';
import { type StudyDraft, writeDraft } from './drafts';
import { endOf, type Node, pathTo, sketchOf, type Tree, turnsOf } from './tree';

const WRITE_MS = 300;

/** An analysis while it is on the board. */
export interface Study extends Omit<StudyDraft, 'sketch' | 'path' | 'base'> {
  tree: Tree;
  /** The node on the board. */
  at: number;
  stored?: StoredGame;
  /** What Restore can bring back, the latest last, each with its place among its siblings. */
  deleted?: { node: Node; place: number }[];
}

/** A function is given the study as it stands now, which matters after waiting for the backend. */
export type Change = (fields: Partial<Study> | ((study: Study) => Partial<Study>)) => void;

export function draftOf(study: Study): StudyDraft {
  const { tree, at, stored, flipped, review, changed, notices, tab, savedAs, copy } = study;
  const [sketch, path] = [sketchOf(tree), turnsOf(pathTo(tree, at))];
  return { sketch, path, base: stored?.pgn, flipped, review, changed, notices, tab, savedAs, copy };
}

/** Says so when an edit takes the main line away from the turn after which the game ended. */
function reportResult(old: Tree, tree: Tree): void {
  const { id, frame, result } = endOf(old);
  if (!result || tree.nodes[id]?.frame !== frame || endOf(tree).id === id) return;
  const place = frame.played ? `after ${numberOf(frame.played)} ${frame.played.written}` : 'at the start';
  showToast(`${resultLabel(result)} was the result ${place}. The main line now ends elsewhere.`, 'news');
}

/** Holds a study, and keeps its draft up to date: within a moment, or at once by the last function. */
export function useStudy(key: string, first: Study): [Study, Change, () => void] {
  const [study, setStudy] = useState(first);
  const latest = useRef(first);
  const written = useRef(first);

  const write = useCallback((): void => {
    if (written.current !== latest.current) writeDraft(key, draftOf(latest.current));
    written.current = latest.current;
  }, [key]);
  useEvent('pagehide', write);
  useLayoutEffect(() => {
    const timer = setInterval(write, WRITE_MS);
    return () => {
      clearInterval(timer);
      write();
    };
  }, [write]);

  const change: Change = update => {
    const old = latest.current;
    const fields = typeof update === 'function' ? update(old) : update;
    const changed = old.changed === true || (fields.tree ?? old.tree) !== old.tree;
    if (fields.tree) reportResult(old.tree, fields.tree);
    latest.current = { ...old, changed, ...fields };
    setStudy(latest.current);
  };
  return [study, change, write];
}
