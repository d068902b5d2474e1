import { read } from '@lichess-org/chessground/fen';
import { type Color, files, type Key, ranks } from '@lichess-org/chessground/types';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { classes } from '../lib/classes';

/** Each mark that a square can carry, and what a screen reader says for it. */
const MARK_WORDS = {
  moved: 'last move',
  'pushed-from': '',
  pushed: 'last push',
  check: 'in check',
  pushable: 'can be pushed',
  ahead: '',
  losing: 'pushing it loses',
  'losing-ahead': '',
  choosing: 'waits for a choice',
  fatal: '',
  // Turns the chevrons of a white pawn's push.
  'white-pawn': '',
};

export type Mark = keyof typeof MARK_WORDS;
export type Marks = readonly (readonly [square: string, mark: Mark])[];

const KEY_STEPS: Partial<Record<string, [across: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
};

/** The squares as the player sees them, from the top left. */
export function rowsOf(orientation: Color): Key[][] {
  const rows = ranks.map(rank => files.map((file): Key => `${file}${rank}`));
  return orientation === 'white' ? rows.reverse() : rows.map(row => row.reverse());
}

interface Props {
  fen: string;
  orientation: Color;
  marks?: Marks;
  coordinates: boolean;
  selected?: string;
  reachable?: string[];
  onPress: (square: string) => void;
}

/** The squares under the pieces. They carry the marks, and are the board for keyboards and screen readers. */
export function Squares({
  fen,
  orientation,
  marks = [],
  coordinates,
  selected,
  reachable,
  onPress,
}: Props): VNode {
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<string>(orientation === 'white' ? 'e2' : 'e7');
  const pieces = read(fen);
  const rows = rowsOf(orientation);

  const onKeyDown = (event: KeyboardEvent, square: string, x: number, y: number): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = KEY_STEPS[event.key];
    const within = (index: number): number => Math.max(0, Math.min(7, index));
    if (step) {
      const next = rows[within(y + step[1])]?.[within(x + step[0])] ?? square;
      grid.current?.querySelector<HTMLElement>(`[data-square="${next}"]`)?.focus();
    } else if (event.key === 'Enter' || event.key === ' ') onPress(square);
    else if (event.key === 'Escape' && selected) onPress(selected);
    else return;
    event.preventDefault();
  };

  return (
    <div class={classes('squares', coordinates && 'coordinates')} role="grid" aria-label="Board" ref={grid}>
      {rows.map((row, y) => (
        <div role="row" key={y}>
          {row.map((square, x) => {
            const piece = pieces.get(square);
            const own = marks.filter(([marked]) => marked === square).map(([, mark]) => mark);
            const words = [
              square,
              piece && `${piece.color} ${piece.role}`,
              reachable?.includes(square) && 'can move here',
              ...own.map(mark => MARK_WORDS[mark]),
            ];
            return (
              <div
                key={square}
                role="gridcell"
                class={classes((x + y) % 2 ? 'dark' : 'light', ...own)}
                data-square={square}
                data-meaning={square}
                aria-label={words.filter(Boolean).join(', ')}
                aria-selected={square === selected}
                tabIndex={square === cursor ? 0 : -1}
                onFocus={() => setCursor(square)}
                onClick={() => onPress(square)}
                onKeyDown={event => onKeyDown(event, square, x, y)}
              >
                {x === 0 && <span class="rank" data-name={square[1]} />}
                {y === 7 && <span class="file" data-name={square[0]} />}
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}
