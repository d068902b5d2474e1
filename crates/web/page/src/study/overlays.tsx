import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Color, Ending, Standing } from '../api/types';
import { rowsOf } from '../board/Squares';
import { classes } from '../lib/classes';
import { adviceIn, glyphOf } from './model/annotations';
import type { Node } from './model/tree';

interface BarProps {
  standing?: Standing;
  ending: Ending | null;
  orientation: Color;
}

/** White's share of the expected points. It holds its place until the next position has one. */
export function EvaluationBar({ standing, ending, orientation }: BarProps): VNode {
  const last = useRef(0.5);
  const decided = ending && (ending.winner ? Number(ending.winner === 'white') : 0.5);
  const known = decided ?? standing?.white_points;
  last.current = known ?? last.current;
  const percent = Math.round(last.current * 100);
  return (
    <div
      class={classes('evaluation-bar', orientation, known === undefined && 'stale')}
      role="meter"
      aria-label="White’s expected points"
      aria-valuenow={percent}
      style={{ '--share': `${percent}%` }}
    />
  );
}

/** The turn's glyph, on the square of the step that earned it. */
export function GlyphBadge({ node, orientation }: { node: Node; orientation: Color }): VNode | null {
  const glyph = glyphOf(node.nags);
  const { choice, move, push } = node.frame.played ?? {};
  const blamed: Partial<Record<string, string>> = { push: push?.to, choice: choice?.square };
  const square = blamed[adviceIn(node.commands)?.blame ?? ''] ?? move?.to ?? choice?.square;
  const index = rowsOf(orientation)
    .flat()
    .findIndex(name => name === square);
  if (!glyph || index < 0) return null;
  // At the top right corner of the square, but never off the board.
  const [column, row] = [Math.min((index % 8) + 0.92, 7.76), Math.max(Math.floor(index / 8) + 0.08, 0.24)];
  return (
    <span
      class={classes('glyph-badge', glyph.tone)}
      style={{ left: `${column * 12.5}%`, top: `${row * 12.5}%` }}
      role="img"
      aria-label={glyph.name}
    >
      {glyph.symbol}
    </span>
  );
}
