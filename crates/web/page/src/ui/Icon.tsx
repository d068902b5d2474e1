import type { VNode } from 'preact';

const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  first: 'M6 6v12M18 6l-7 6 7 6',
  previous: 'M15 6l-7 6 7 6',
  next: 'M9 6l7 6-7 6',
  last: 'M18 6v12M6 6l7 6-7 6',
  flip: 'M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4',
  undo: 'M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-4',
  again: 'M19 4v5h-5M18.6 9A7.5 7.5 0 1 0 19 14.5',
  hint: 'M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 21h4',
  flag: 'M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0',
  draw: 'M6 9h12M6 15h12',
  close: 'M6 6l12 12M18 6 6 18',
  check: 'M5 13l4.5 4.5L19 7',
  plus: 'M12 5v14M5 12h14',
  warning: 'M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2',
  info: `${ring(12, 12, 9)}M12 11v5.5M12 7.7v.2`,
  push: 'M6 6l6 6 6-6M6 13l6 6 6-6',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  link: 'M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4',
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5 21 21`,
  keyboard: 'M3 6h18v12H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14.5h8',
  sound: 'M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12',
  mute: 'M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5',
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  engine:
    'M6 6h12v12H6zM10 10h4v4h-4zM9.5 3v3M14.5 3v3M9.5 18v3M14.5 18v3M3 9.5h3M3 14.5h3M18 9.5h3M18 14.5h3',
  person: `${ring(12, 8, 4)}M4.5 21a7.5 7.5 0 0 1 15 0`,
  people: `${ring(9, 8, 3.5)}M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 14.5a6.5 6.5 0 0 1 3 5.5`,
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${ring(12, 12, 2.8)}`,
  chat: 'M4 5h16v11H10l-6 4z',
  send: 'M4 4l17 8-17 8 3-8zM7 12h7',
  bell: 'M4.5 17c1.5-2 1.5-4 1.5-7a6 6 0 0 1 12 0c0 3 0 5 1.5 7zM10 20.5h4',
  phone: 'M7 3h10v18H7zM11 17.5h2',
  promote: 'M12 20V9M7 14l5-5 5 5M6 4h12',
  threat: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  save: 'M6 4h12v17l-6-5-6 5z',
  book: 'M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5zM12 6.5v13',
  board: 'M4 4h16v16H4zM12 4v16M4 12h16',
  graph: 'M3 4v16h18M6.5 15l4-6 4 4L20 6',
  play: 'M7 4.5v15L19 12z',
  hand: 'M6 3.5V18l4-3.5 2.5 6 3-1.3-2.6-5.7H18z',
  summit: 'M3 20 11 9l3.5 5 2-2L21 20zM11 9V3l4.5 1.8L11 6.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
