import endings from './course/endings.json';
import openings from './course/openings.json';
import pawns from './course/pawns.json';
import rules from './course/rules.json';
import tactics from './course/tactics.json';

interface Told {
  text: string;
  /** What to do, in a few words. */
  goal: string;
  right: string;
}

/** One turn for the learner. Turns are in coordinate form. */
export interface TurnTask extends Told {
  /** Without one, the task goes on from where the last one ended. */
  fen?: string;
  solution: string;
  /** The other turns that are right each contain one of these. */
  accepts?: string[];
  /** The answer to a right turn. */
  reply?: string;
  wrong: string;
  /** What makes a turn right, as crates/app/tests/course.rs verifies. With `mate`, every mate is accepted. */
  check: string;
}

/** An ending of three men, played against the tables. */
export interface EndingTask extends Told {
  fen: string;
  /** `promotion`, `mate` or `draw`. */
  until: string;
}

export type Task = TurnTask | EndingTask;

export interface Lesson {
  slug: string;
  title: string;
  summary: string;
  tasks: Task[];
}

export const PARTS: { title: string; lessons: Lesson[] }[] = [rules, tactics, pawns, openings, endings];

export const LESSONS = PARTS.flatMap(({ lessons }) => lessons);

/** Where to take up a part, counted from 1. One that goes on from the part before begins with that. */
export function resumedAt({ tasks }: Lesson, part: number): { index: number; fen: string } {
  const index = tasks.findLastIndex(({ fen }, index) => index === 0 || (fen && index < part));
  return { index, fen: tasks[index]?.fen ?? '' };
}
