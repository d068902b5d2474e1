import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { DrawShape } from '@lichess-org/chessground/draw';
import type { Color, Key } from '@lichess-org/chessground/types';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLatest } from '../lib/hooks';
import { useSettings } from '../settings/settings';
import { reversedPremoves } from './premoves';
import { type Marks, Squares } from './Squares';

export const SLIDE_MS = 200;

const BRUSHES = {
  move: { key: 'move', color: '#00796b', opacity: 0.85, lineWidth: 11 },
  push: { key: 'push', color: '#e85d10', opacity: 0.95, lineWidth: 11 },
  danger: { key: 'danger', color: '#d0103a', opacity: 0.9, lineWidth: 9 },
  faint: { key: 'faint', color: '#27415a', opacity: 0.4, lineWidth: 8 },
  better: { key: 'better', color: '#2563d8', opacity: 0.85, lineWidth: 9 },
};

/** An arrow between squares, or a ring where it has no `to`. */
export interface Arrow {
  from: string;
  to?: string;
  kind: keyof typeof BRUSHES;
}

export interface BoardProps {
  /** A FEN, of which only the pieces are read. */
  fen: string;
  orientation: Color;
  marks?: Marks;
  arrows?: readonly Arrow[];
  /** Whose pieces can be picked up. With `both`, any piece goes anywhere. */
  movable?: Color | 'both';
  /** Where each piece may go. Without it, a move of the movable side is a premove. */
  targets?: Map<string, string[]>;
  /** In the reversed game, the FEN whose castling rights may be premoved. */
  castling?: string;
  /** The board then goes back to `fen`, so a move stays only if the caller changes that. */
  onMove?: (from: string, to: string) => void;
  /** The marks that will follow a move. They are painted with it, and `onMove` with all that it causes comes next. */
  marksAfter?: (from: string, to: string) => Marks | undefined;
  /** A square was pressed by mouse, finger or key. */
  onPress?: (square: string) => void;
  /** Receives chessground itself, for what these properties do not cover. */
  ground?: RefObject<Api | null>;
  /** Laid over the board. */
  children?: ComponentChildren;
}

/** A board that knows no rules. Chessground moves the pieces, over squares of our own. */
export function Board(props: BoardProps): VNode {
  const { fen, orientation, marks, arrows = [], movable, targets, castling, children } = props;
  const { animation, coordinates } = useSettings();
  const latest = useLatest(props);
  const frame = useRef<HTMLDivElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const ownGround = useRef<Api>(null);
  const ground = props.ground ?? ownGround;
  const [movesMade, setMovesMade] = useState(0);
  const [selected, setSelected] = useState<string>();
  const [earlyMarks, setEarlyMarks] = useState<Marks>();
  const placement = fen.split(' ')[0];

  useLayoutEffect(() => {
    if (!frame.current || !surface.current) return;
    let [lastMove, painted]: [unknown, Promise<void>?] = [undefined];
    const api = Chessground(surface.current, {
      fen: latest.current.fen,
      orientation: latest.current.orientation,
      coordinates: false,
      autoCastle: false,
      addDimensionsCssVarsTo: frame.current,
      highlight: { lastMove: false, check: false },
      movable: {
        events: {
          after(from, to) {
            const tell = (): void => {
              latest.current.onMove?.(from, to);
              setMovesMade(count => count + 1);
              setEarlyMarks(undefined);
            };
            lastMove = api.state.lastMove;
            if (painted) void painted.then(tell);
            else tell();
            painted = undefined;
          },
        },
      },
      events: {
        select(square) {
          setSelected(api.state.selected);
          latest.current.onPress?.(square);
        },
      },
    });
    Object.assign(api.state.drawable.brushes, BRUSHES);
    ground.current = api;
    // Chessground remembers where the board is, and is not told when something above it grows.
    const forgetPlace = (): void => api.state.dom.bounds.clear();
    surface.current.addEventListener('pointerdown', forgetPlace, { capture: true });

    // Chessground tells of a move only by a timer, which a browser runs after the next frame.
    const noticeMove = (): void => {
      if (lastMove === api.state.lastMove) return;
      const [from = '', to = ''] = (lastMove = api.state.lastMove) ?? [];
      const marks = latest.current.marksAfter?.(from, to);
      if (!marks) return;
      setEarlyMarks(marks);
      painted = new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    };
    const listening = new AbortController();
    for (const type of ['touchstart', 'touchend', 'mousedown', 'mouseup'])
      addEventListener(type, noticeMove, { signal: listening.signal });
    return () => {
      listening.abort();
      api.destroy();
    };
  }, [ground, latest]);

  useLayoutEffect(() => {
    ground.current?.set({
      fen: placement,
      orientation,
      animation: { enabled: animation, duration: SLIDE_MS },
    });
  }, [ground, placement, orientation, animation, movesMade]);

  useLayoutEffect(() => {
    const api = ground.current;
    if (!api) return;
    const waitingFor = movable === 'white' ? 'black' : 'white';
    api.set({
      turnColor: targets && movable !== 'both' ? movable : waitingFor,
      movable: { color: movable, free: movable === 'both', dests: (targets ?? new Map()) as Map<Key, Key[]> },
    });
    api.state.premovable.customDests = castling ? reversedPremoves(api.state, castling) : undefined;
    const held = api.state.selected && api.state.pieces.get(api.state.selected);
    if (api.state.selected && movable !== 'both' && (!held || held.color !== movable)) api.cancelMove();
    setSelected(api.state.selected);
  }, [ground, movable, targets, castling, placement, movesMade]);

  const shapes = JSON.stringify(arrows.map(({ from, to, kind }) => ({ orig: from, dest: to, brush: kind })));
  useLayoutEffect(() => ground.current?.setAutoShapes(JSON.parse(shapes) as DrawShape[]), [ground, shapes]);

  const pressByKey = (square: string): void => {
    const api = ground.current;
    const again = api?.state.selected === square;
    api?.selectSquare(again ? null : (square as Key));
    if (again) setSelected(undefined);
  };

  return (
    <div class="board" ref={frame} data-orientation={orientation}>
      <Squares
        fen={fen}
        orientation={orientation}
        marks={earlyMarks ?? marks}
        coordinates={coordinates}
        selected={selected}
        reachable={selected ? targets?.get(selected) : undefined}
        onPress={pressByKey}
      />
      <div class="ground" aria-hidden="true">
        <div ref={surface} />
      </div>
      {children && <div class="over-board">{children}</div>}
    </div>
  );
}
