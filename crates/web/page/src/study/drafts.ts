import type { ReviewReport, Sketch } from '../api/types';
import { showToast } from '../shell/notices';

const PREFIX = 'avalanche.study.';
const UNCHANGED_KEPT = 50;

/** An analysis as this browser keeps it, so that neither a reload nor Back loses any of it. */
export interface Draft {
  sketch: Sketch;
  /** The turns that lead to the position on the board. */
  path: string[];
  flipped?: boolean;
  review?: ReviewReport;
  /** Whether it says anything that its source does not. */
  changed?: boolean;
  /** The PGN of the stored game that it was made from. */
  base?: string;
  /** What the reader had to say about its record. */
  notices?: string[];
}

type Dated = Draft & { time: number };

/** Stands in where the browser's storage is forbidden or full. */
const unstored = new Map<string, Dated>();

export const gameKey = (id: string): string => `${PREFIX}game.${id}`;
export const boardKey = (id: string): string => `${PREFIX}board.${id}`;

export function readDraft(key: string): Dated | undefined {
  try {
    const draft = unstored.get(key) ?? (JSON.parse(localStorage.getItem(key) ?? '{}') as Partial<Dated>);
    return draft.sketch && draft.path && draft.time ? (draft as Dated) : undefined;
  } catch {
    return undefined;
  }
}

/** Every draft, the latest first. */
function drafts(): (Dated & { key: string })[] {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key);
  } catch {
    // Storage is forbidden.
  }
  const found = [...keys].flatMap(key => {
    const draft = readDraft(key);
    return draft ? [{ ...draft, key }] : [];
  });
  return found.sort((one, other) => other.time - one.time);
}

export function forgetDraft(key: string): void {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}

/** Forgets all but the latest few of the drafts that were only looked at. Work is never forgotten. */
function makeRoom(kept: number): void {
  const spare = drafts().filter(({ changed }) => !changed);
  for (const { key } of spare.slice(kept)) forgetDraft(key);
}

function store(key: string, draft: Dated): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    unstored.delete(key);
    return true;
  } catch {
    return false;
  }
}

export function writeDraft(key: string, draft: Draft): void {
  const dated = { ...draft, time: Date.now() };
  if (!readDraft(key)) makeRoom(UNCHANGED_KEPT - 1);
  if (store(key, dated)) return;
  if (!unstored.has(key)) {
    makeRoom(0);
    if (store(key, dated)) return;
    showToast('This browser cannot keep the analysis: save it before you leave.', 'error');
  }
  unstored.set(key, dated);
}

/** Starts an analysis that belongs to no stored game, and gives its address. */
export function newBoard(draft: Draft): string {
  const id = Math.random().toString(36).slice(2, 10);
  writeDraft(boardKey(id), draft);
  return `/analysis?board=${id}`;
}

/** The analyses that belong to no stored game, the latest first. */
export function boards(): (Dated & { address: string })[] {
  const own = drafts().filter(({ key }) => key.startsWith(boardKey('')));
  return own.map(draft => ({ ...draft, address: `/analysis?board=${draft.key.slice(boardKey('').length)}` }));
}
