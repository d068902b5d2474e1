import { count } from '../ui/words';

const THEMES: Partial<Record<string, [title: string, summary: string]>> = {
  'push-mate': ['A push that mates', 'The move alone is not mate. The push finishes the job.'],
  'self-check': ['Forced self-check', 'Leave your opponent no push but one that checks their own king.'],
  promotion: ['Pushed promotion', 'A pawn is pushed to its last rank, and the game turns on it.'],
  'under-promotion': ['Under-promotion', 'Your pawn is pushed home, and a queen will not do.'],
  defender: ['Defender pushed away', 'A pawn guards the square that you need, so push it on.'],
  'one-push': ['Only one push', 'The right move is half the answer: every other push fails.'],
  material: ['Win material', 'One move wins a piece. Mind the push that follows it.'],
  save: ['The saving turn', 'You are in danger, and only one turn holds.'],
  fork: ['Fork', 'One move attacks two pieces, and the push makes it safe.'],
  discovery: ['Uncovered by a push', 'Their own pawn steps out of your piece’s way.'],
};

/** Whether it names what a puzzle asks for, and not an idea in it. */
export function isAim(name: string): boolean {
  return isLength(name) || name === 'material' || name === 'save';
}

function isLength(name: string): boolean {
  return name.startsWith('win-in-');
}

export function themeWords(name: string): [title: string, summary: string] {
  const moves = Number(name.at(-1));
  if (isLength(name)) return [`Win in ${moves}`, `Force the win in ${count(moves, 'move')}.`];
  return THEMES[name] ?? [name, ''];
}
