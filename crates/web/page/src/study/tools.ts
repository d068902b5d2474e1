import { Explorer } from './Explorer';
import { SolvePanel } from './SolvePanel';
import type { Tool } from './Toolbox';

/** The analysis board's tools, in the order of their tabs. None is offered while the engine is off. */
export const TOOLS: readonly Tool[] = [
  { name: 'Book', icon: 'book', Panel: Explorer },
  { name: 'Solve', icon: 'summit', Panel: SolvePanel },
];
