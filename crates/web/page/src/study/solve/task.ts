import { useState } from 'preact/hooks';
import type { Color } from '../../api/types';
import { remember } from '../../lib/remember';
import { type Tags, tagValue } from '../../lib/tags';
import { capital, opposite } from '../../ui/words';

/** A forced win, or a stipulation without its length. */
export const KINDS = {
  win: 'Forced win',
  '#': 'Mate, #',
  '=': 'Stalemate, =',
  's#': 'Selfmate, s#',
  's=': 'Selfstalemate, s=',
  'h#': 'Helpmate, h#',
  'h=': 'Helpstalemate, h=',
};

export type Kind = keyof typeof KINDS;

export interface Task {
  kind: Kind;
  moves: number;
  /** Whether a forced win gets its defences and tries. */
  explain: boolean;
  /** How many a problem is meant to have. */
  solutions: number;
}

const HALVES = Array.from({ length: 40 }, (_, index) => (index + 1) / 2);

const preferences = remember<Omit<Task, 'solutions'>>(
  'solve',
  { kind: 'win', moves: 2, explain: true },
  { kind: Object.keys(KINDS) as Kind[], moves: HALVES },
);

export function lengthsOf(kind: Kind): number[] {
  return HALVES.filter(moves => kind.startsWith('h') || Number.isInteger(moves));
}

export function stipulationOf({ kind, moves }: Task): string {
  return `${kind}${moves}`;
}

/** Who begins such a problem by convention. */
export function usualBeginner({ kind, moves }: Task): Color {
  return kind.startsWith('h') && Number.isInteger(moves) ? 'black' : 'white';
}

/** What is asked, for whoever does not know the signs. */
export function taskWords({ kind, moves }: Task, side: Color): string {
  if (kind === 'win') return 'Finds every turn that forces a win, and misses no defence.';
  const [first, other] = [capital(side), capital(opposite(side))];
  const goal = kind.endsWith('#') ? 'mate' : 'stalemate';
  if (kind.startsWith('s')) return `${first} begins, and forces ${other} to give ${goal}.`;
  if (!kind.startsWith('h')) return `${first} begins, and forces ${goal}.`;
  return Number.isInteger(moves)
    ? `${first} begins, and helps ${other} to give ${goal}.`
    : `${first} begins, and gives ${goal} with ${other}’s help.`;
}

/** What an address carries of a problem, so that it outlives a change of its position. */
export function problemFields(task: Task, tags: Tags): Record<string, string> {
  const solutions = task.solutions > 1 ? String(task.solutions) : '';
  return { stipulation: stipulationOf(task), solutions, event: tagValue(tags, 'Event'), tab: 'Solve' };
}

export function problemTags(query: URLSearchParams): Tags {
  const tagOf = (name: string): Tags[number] => [name, query.get(name.toLowerCase()) ?? ''];
  return ['Event', 'Stipulation', 'Solutions'].map(tagOf).filter(([, value]) => value);
}

export function taggedTask(tags: Tags): Partial<Task> {
  const [, kind, length] = /^([sh]?[#=])([\d.]+)$/.exec(tagValue(tags, 'Stipulation').toLowerCase()) ?? [];
  if (!kind || !HALVES.includes(Number(length))) return {};
  const solutions = Math.max(1, parseInt(tagValue(tags, 'Solutions')) || 1);
  return { kind: kind as Kind, moves: Number(length), solutions };
}

/** Only help play has half moves. */
function fitted(task: Task): Task {
  return lengthsOf(task.kind).includes(task.moves) ? task : { ...task, moves: Math.ceil(task.moves) };
}

/** It begins as a problem's tags say, or else as it was last set. */
export function useTask(tags: Tags): [Task, (fields: Partial<Task>) => void] {
  const [task, setTask] = useState(() => fitted({ ...preferences.get(), solutions: 1, ...taggedTask(tags) }));
  const change = (fields: Partial<Task>): void => {
    const next = fitted({ ...task, ...fields });
    setTask(next);
    preferences.change({ kind: next.kind, moves: next.moves, explain: next.explain });
  };
  return [task, change];
}
