import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ProblemSection, ProblemSpan } from '../../api/types';
import { Written } from '../../turn/Written';

interface Props {
  isOnBoard: (span: ProblemSpan) => boolean;
  onWalk: (span: ProblemSpan, onward: string[]) => void;
}

/** How the first line that goes through a turn goes on. */
function onwardOf({ turns, aside }: ProblemSpan, rows: ProblemSection['rows']): string[] {
  if (!turns || aside) return [];
  const lines = rows
    .flatMap(row => row.spans)
    .flatMap(span => (span.turns && !span.aside ? [span.turns] : []));
  const longer = (line: string[], next: string[]): string[] =>
    line.every((turn, index) => turn === next[index]) ? next : line;
  return lines.reduce(longer, turns).slice(turns.length);
}

function Section({ title, is_solution, rows, isOnBoard, onWalk }: ProblemSection & Props): VNode {
  // The tries may have thousands of turns, so they are drawn only when asked for.
  const [open, setOpen] = useState(is_solution);
  const draw = (span: ProblemSpan): VNode | string =>
    span.turns ? (
      <button type="button" aria-current={isOnBoard(span)} onClick={() => onWalk(span, onwardOf(span, rows))}>
        <Written written={span.text} pushed={span.pushed} />
      </button>
    ) : (
      span.text
    );
  return (
    <details class="solution" open={open} onToggle={event => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && (
        <ul class="solve-turns" aria-label={title} data-meaning={title} data-as-one>
          {rows.map(({ depth, spans }, index) => (
            <li key={index} style={{ '--depth': depth }}>
              {spans.map(draw)}
            </li>
          ))}
        </ul>
      )}
    </details>
  );
}

/** A problem's play. Print has the solution last, and a screen has it first. Pressing a turn shows it on the board. */
export function SolutionTree({ sections, ...rest }: Props & { sections: ProblemSection[] }): VNode {
  return (
    <div>
      {[...sections].reverse().map(section => (
        <Section key={section.title} {...section} {...rest} />
      ))}
    </div>
  );
}
