import type { VNode } from 'preact';
import { type Kind, KINDS, lengthsOf, type Task } from './task';

const SOLUTIONS = [1, 2, 3, 4, 5, 6, 7, 8];

interface Props {
  task: Task;
  onChange: (fields: Partial<Task>) => void;
  /** The button that starts it. */
  children: VNode;
}

export function TaskForm({ task: { kind, moves, explain, solutions }, onChange, children }: Props): VNode {
  return (
    <div class="solve-form">
      <select
        aria-label="Stipulation"
        value={kind}
        onChange={event => onChange({ kind: event.currentTarget.value as Kind })}
      >
        {Object.entries(KINDS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <select
        aria-label="The most moves"
        value={moves}
        onChange={event => onChange({ moves: Number(event.currentTarget.value) })}
      >
        {lengthsOf(kind).map(length => (
          <option key={length} value={length}>
            in {length}
          </option>
        ))}
      </select>
      {children}
      {kind === 'win' ? (
        <label>
          <input type="checkbox" checked={explain} onChange={() => onChange({ explain: !explain })} />
          Defences and tries
        </label>
      ) : (
        <label>
          Solutions intended
          <select
            value={solutions}
            onChange={event => onChange({ solutions: Number(event.currentTarget.value) })}
          >
            {[...new Set([...SOLUTIONS, solutions])].map(number => (
              <option key={number}>{number}</option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
