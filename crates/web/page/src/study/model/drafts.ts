import type { ReviewReport, Sketch } from '../../api/types';
import { hasShape, readStored, removeStored, storedKeys, unstored, writeStored } from '../../lib/stored';
import type { Tags } from '../../lib/tags';
import { analysisAddress } from '../../ui/addresses';
import { showToast } from '../../ui/notices';

const PREFIX = 'avalanche.study.';
const UNCHANGED_KEPT = 50;

/** An analysis as this browser keeps it, so that neither a reload nor Back loses any of it. */
export interface StudyDraft {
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
  /** The tab that is open on a small screen. */
  tab?: string;
  /** The record that it has become. Its address then leads there. */
  savedAs?: string;
  /** Of a played game: the record that it was last saved as. */
  copy?: string;
}

type Dated = StudyDraft & { time: number };

const SAMPLE_REVIEW: ReviewReport = {
  turns: [''],
  standings: [{ score: null, white_points: 0 }],
  accuracy: { white: null, black: null },
  findings: [{ ply: 0, mark: 'mistake', blame: 'move', advice: '', answers: [''] }],
};

export const gameKey = (id: string): string => `${PREFIX}game.${id}`;
export const boardKey = (id: string): string => `${PREFIX}board.${id}`;
const boardAddress = (id: string): string => `/analysis?board=${id}`;

/** A damaged part is left out. Only a draft without its turns is no draft. */
export function readDraft(key: string): Dated | undefined {
  if (unstored.has(key)) return unstored.get(key) as Dated;
  const saved = readStored(key);
  const field = <T>(name: keyof Dated, sample: T): T | undefined =>
    hasShape(saved[name], sample) ? saved[name] : undefined;
  const sketch = field<Omit<Sketch, 'tags'> & { tags?: unknown }>('sketch', { nodes: [{}] });
  if (!sketch) return undefined;
  return {
    sketch: { ...sketch, tags: hasShape<Tags>(sketch.tags, [['', '']]) ? sketch.tags : [] },
    path: field('path', ['']) ?? [],
    flipped: field('flipped', true),
    review: field('review', SAMPLE_REVIEW),
    changed: field('changed', true),
    base: field('base', ''),
    notices: field('notices', ['']),
    tab: field('tab', ''),
    savedAs: field('savedAs', ''),
    copy: field('copy', ''),
    time: field('time', 0) ?? 0,
  };
}

/** Every draft, the latest first. */
function drafts(): (Dated & { key: string })[] {
  const keys = new Set([...unstored.keys(), ...storedKeys(PREFIX)]);
  const found = [...keys].flatMap(key => {
    const draft = key.startsWith(PREFIX) && readDraft(key);
    return draft ? [{ ...draft, key }] : [];
  });
  return found.sort((one, other) => other.time - one.time);
}

export function forgetDraft(key: string): void {
  removeStored(key);
}

/** Forgets all but the latest few of the drafts that were only looked at. Work is never forgotten. */
function makeRoom(kept: number): void {
  const spare = drafts().filter(({ changed }) => !changed);
  for (const { key } of spare.slice(kept)) forgetDraft(key);
}

let lastWritten = 0;

export function writeDraft(key: string, draft: StudyDraft): void {
  // Two drafts can be written in one millisecond, and the later must come first.
  lastWritten = Math.max(Date.now(), lastWritten + 1);
  const dated = { ...draft, time: lastWritten };
  if (!readDraft(key)) makeRoom(UNCHANGED_KEPT - 1);
  const hasFailed = unstored.has(key);
  if (writeStored(key, dated) || hasFailed) return;
  makeRoom(0);
  if (!writeStored(key, dated))
    showToast('This browser cannot keep the analysis: save it before you leave.', 'error');
}

/** Starts an analysis that belongs to no stored game, and gives its address. */
export function newBoard(draft: StudyDraft): string {
  const id = Math.random().toString(36).slice(2, 10);
  writeDraft(boardKey(id), draft);
  return boardAddress(id);
}

interface Listed extends Dated {
  key: string;
  address: string;
  /** The stored game that it belongs to. */
  game?: string;
}

/** The analyses in this browser, the latest first. */
export function analyses(): Listed[] {
  return drafts()
    .filter(({ savedAs }) => !savedAs)
    .map(draft => {
      const id = draft.key.slice(draft.key.indexOf('.', PREFIX.length) + 1);
      return draft.key === gameKey(id)
        ? { ...draft, game: id, address: analysisAddress(id) }
        : { ...draft, address: boardAddress(id) };
    });
}
