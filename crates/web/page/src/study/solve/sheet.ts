// A problem with its solution, as text and as a picture.
import type { ProblemSection } from '../../api/types';

const SVG = 'http://www.w3.org/2000/svg';
/** That of a diagram. */
const WIDTH = 528;
const MARGIN = 24;
const LEADING = 21;
const COLUMNS = 53;
/** A phone's canvas holds 16 million pixels. */
const MOST_LINES = 150;

export function linesOf(sections: readonly ProblemSection[]): string[] {
  return sections.flatMap(({ title, rows }) => [
    title,
    ...rows.map(({ depth, spans }) => `  ${'   '.repeat(depth)}${spans.map(span => span.text).join('')}`),
  ]);
}

/** What does not fit goes on under the line's start, a little further in. */
function wrapped(line: string): string[] {
  if (line.length <= COLUMNS) return [line];
  const indent = ' '.repeat(Math.min(line.search(/\S/), COLUMNS / 2));
  const parts =
    line.trim().match(new RegExp(`\\S.{0,${COLUMNS - 3 - indent.length}}(?= |$)|\\S{1,20}`, 'gu')) ?? [];
  return parts.map((part, index) => indent + (index ? '  ' : '') + part);
}

/** The diagram between two texts. The last line is kept, however many before it are cut. */
export function sheetOf(above: readonly string[], diagram: string, below: readonly string[]): string {
  const [head, play, end] = [above.flatMap(wrapped), below.slice(0, -1).flatMap(wrapped), below.slice(-1)];
  const cut = play.length > MOST_LINES ? ['… The text has the rest.'] : [];
  const foot = [...play.slice(0, MOST_LINES), ...cut, ...end.flatMap(wrapped)];
  const top = head.length && head.length * LEADING + MARGIN / 2;
  const height = top + WIDTH + foot.length * LEADING + MARGIN;

  const element = (name: string, attributes: Record<string, string | number>): Element => {
    const made = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    return made;
  };
  const texts = (lines: string[], y: number): Element[] =>
    lines.map((line, index) => {
      const x = MARGIN + 9 * Math.max(0, line.search(/\S/));
      return Object.assign(element('text', { x, y: y + (index + 1) * LEADING }), {
        textContent: line.trim(),
      });
    });
  const board = new DOMParser().parseFromString(diagram, 'image/svg+xml').documentElement;
  board.setAttribute('y', String(top));
  const sheet = element('svg', { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` });
  const words = element('g', { 'font-family': 'monospace', 'font-size': 15 });
  words.append(...texts(head, MARGIN / 4), ...texts(foot, top + WIDTH));
  sheet.append(element('rect', { width: WIDTH, height, fill: '#fff' }), board, words);
  return new XMLSerializer().serializeToString(sheet);
}
