/** PGN's commands. A review's `[%blame]` and `[%reason]` have a sentence after them, up to a full stop. */
const COMMAND = /\[%blame \w+\] (?:Inaccuracy|Mistake|Blunder): [^.]*\.|\[%reason\] [^.]*\.|\[%[^\]]*\]/g;
/** PGN has a result for the main line alone, so that of any other line is a command of ours. */
const RESULT = /\[%result (1-0|0-1|1\/2-1\/2)\]/;

export const GLYPHS = [
  { nag: 3, symbol: '!!', name: 'Brilliant', tone: 'good' },
  { nag: 1, symbol: '!', name: 'Good', tone: 'good' },
  { nag: 5, symbol: '!?', name: 'Interesting', tone: 'interesting' },
  { nag: 6, symbol: '?!', name: 'Inaccuracy', tone: 'inaccuracy' },
  { nag: 2, symbol: '?', name: 'Mistake', tone: 'mistake' },
  { nag: 4, symbol: '??', name: 'Blunder', tone: 'blunder' },
] as const;

const ASSESSMENTS: Partial<Record<number, string>> = {
  7: '□',
  10: '=',
  13: '∞',
  14: '+=',
  15: '=+',
  16: '±',
  17: '∓',
  18: '+−',
  19: '−+',
};

/** The glyphs by which programs ask for a diagram in print. We write the first. */
const DIAGRAMS = [220, 221, 201];

type Glyph = (typeof GLYPHS)[number];

export function glyphOf(nags: readonly number[]): Glyph | undefined {
  return GLYPHS.find(({ nag }) => nags.includes(nag));
}

export function withoutGlyph(nags: readonly number[]): number[] {
  return nags.filter(nag => !glyphOf([nag]));
}

export function hasDiagram(nags: readonly number[]): boolean {
  return nags.some(nag => DIAGRAMS.includes(nag));
}

export function withDiagram(nags: readonly number[], wanted: boolean): number[] {
  return [...nags.filter(nag => !DIAGRAMS.includes(nag)), ...(wanted ? DIAGRAMS.slice(0, 1) : [])];
}

/** The glyphs that judge the position, as symbols. */
export function assessmentOf(nags: readonly number[]): string {
  return nags
    .flatMap(nag => ASSESSMENTS[nag] ?? [])
    .map(symbol => ` ${symbol}`)
    .join('');
}

/** What a comment of PGN holds. */
export interface Notes {
  /** What people wrote. */
  comment: string;
  /** What programs wrote, such as `[%eval 0.35]`. */
  commands: readonly string[];
  /** The result of a game that ended here though the board did not end it, as by resignation. */
  result?: string;
}

export function splitComment(text: string): Notes {
  const rest = text.replace(RESULT, '');
  return {
    comment: rest.replace(COMMAND, '').replace(/ +/g, ' ').trim(),
    commands: rest.match(COMMAND) ?? [],
    result: RESULT.exec(text)?.[1],
  };
}

export function joinComment({ comment, commands, result }: Notes): string {
  return [comment, ...commands, result && `[%result ${result}]`].filter(Boolean).join(' ');
}

export function isFromReview(command: string): boolean {
  return /^\[%(eval |blame |reason\])/.test(command);
}

/** The score that a review left, such as "+0.35". */
export function scoreIn(commands: readonly string[]): string | undefined {
  return /\[%eval ([#+\-\d.]+)/.exec(commands.join(''))?.[1]?.replace(/^(?=[\d.]*[1-9])/, '+');
}

/** What a review said of a mistake. */
export function adviceIn(
  commands: readonly string[],
): { blame: string; mark: string; text: string } | undefined {
  const [, blame, mark, text] = /\[%blame (\w+)\] (\w+): ([^.]*\.)/.exec(commands.join('')) ?? [];
  return blame && mark && text ? { blame, mark, text } : undefined;
}

/** Why a review found a turn wrong. */
export function reasonIn(commands: readonly string[]): string | undefined {
  return /\[%reason\] ([^.]*\.)/.exec(commands.join(''))?.[1];
}
