import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReviewReport } from '../../api/types';
import { classes } from '../../lib/classes';
import { numberOf } from '../../ui/words';
import type { Node } from '../model/tree';

interface Props {
  review: ReviewReport;
  line: readonly Node[];
  at: number;
  onGo: (id: number) => void;
}

/** White's expected points through the game. Pressing or dragging on it goes to that turn. */
export function Graph({ review: { standings, findings }, line, at, onGo }: Props): VNode {
  const [hovered, setHovered] = useState<number>();
  const last = standings.length - 1;
  const current = line.findIndex(({ id }) => id === at);
  const x = (ply: number): number => (100 * ply) / last;
  const y = (ply: number): number => 96 - 92 * (standings[ply]?.white_points ?? 0.5);
  const curve = standings.map((_, ply) => `${x(ply).toFixed(2)} ${y(ply).toFixed(2)}`).join('L');
  const describe = (ply: number): string => {
    const { frame, ending } = line[ply] ?? {};
    const turn = frame?.played ? `${numberOf(frame.played)} ${frame.played.written}` : 'The start';
    return `${turn} · ${standings[ply]?.score ?? ending?.title ?? ''}`;
  };
  const go = (ply: number): void => {
    const node = line[ply];
    if (node && node.id !== at) onGo(node.id);
  };
  const point = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const ply = Math.max(0, Math.min(line.length - 1, Math.round(((event.clientX - left) / width) * last)));
    setHovered(ply);
    if (event.buttons) go(ply);
  };
  const described = hovered ?? (current < 0 ? undefined : current);
  return (
    <div>
      {/* The arrow keys work it, as they step through the game anywhere on the page. */}
      <div
        class="graph"
        role="slider"
        tabIndex={0}
        aria-label="Evaluation graph"
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={Math.max(0, current)}
        aria-valuetext={describe(Math.max(0, current))}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setHovered(undefined)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="white" d={`M0 100L${curve}L100 100z`} />
          <path class="level" d="M0 50h100" />
          {hovered !== undefined && <path class="level" d={`M${x(hovered)} 0v100`} />}
          {current >= 0 && <path class="current" d={`M${x(current)} 0v100`} />}
        </svg>
        {findings.map(({ ply, mark }) => (
          <i
            key={ply}
            class={classes('dot', mark)}
            style={{ left: `${x(ply + 1)}%`, top: `${y(ply + 1)}%` }}
          />
        ))}
      </div>
      <p class="note clipped graph-caption">
        {described === undefined ? 'In a variation' : describe(described)}
      </p>
    </div>
  );
}
