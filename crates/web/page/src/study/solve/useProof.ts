import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { ProblemReport, SolveReport, StudiedLine } from '../../api/types';
import { errorText } from '../../lib/errors';
import { useLatest } from '../../lib/hooks';
import { follow, type Node, nodeAt, pathTo, ROOT, studiedLine, type Tree } from '../model/tree';
import { stipulationOf, taggedTask, type Task, useTask } from './task';

export interface Proof {
  task: Task;
  line: StudiedLine;
  /** The position that was asked about. The board may since have left it. */
  node: Node;
  /** The latest report of one kind or the other. */
  win?: SolveReport;
  problem?: ProblemReport;
  state: 'running' | 'ended' | 'stopped';
  error?: string;
}

export interface Proving {
  /** What the next proof is to be. */
  task: Task;
  setTask: (fields: Partial<Task>) => void;
  proof?: Proof;
  /** Where a problem begins, if the board is somewhere in its play. */
  diagram?: Pick<Proof, 'line' | 'node'>;
  start: (line: StudiedLine, node: Node) => void;
  stop: () => void;
}

/** The proof that the board had when it was last closed. */
let kept: Proof | undefined;

function isIn(tree: Tree, { line, node, task }: Proof): boolean {
  // Twins may differ only in their stipulation.
  if (stipulationOf({ ...task, ...taggedTask(tree.tags) }) !== stipulationOf(task)) return false;
  const fenAfter = (turns: string[]): string => nodeAt(tree, follow(tree, turns)).frame.fen;
  return (
    tree.variant === line.variant && fenAfter([]) === line.fen && fenAfter(line.turns) === node.frame.fen
  );
}

function diagramOf(tree: Tree, at: number, proof?: Proof): Proving['diagram'] {
  const isProblem = proof && proof.task.kind !== 'win';
  if (isProblem && pathTo(tree, at).some(({ frame }) => frame.fen === proof.node.frame.fen)) return proof;
  return taggedTask(tree.tags).kind && { line: studiedLine(tree, ROOT), node: nodeAt(tree, ROOT) };
}

function stopped(proof?: Proof): Proof | undefined {
  return proof?.state === 'running' ? { ...proof, state: 'stopped' } : proof;
}

function reportsOn(
  task: Task,
  line: StudiedLine,
  signal: AbortSignal,
): AsyncIterable<SolveReport | ProblemReport> {
  const { kind, moves, explain, solutions } = task;
  return kind === 'win'
    ? backend.solve({ line, moves, explain }, signal)
    : backend.problem({ line, stipulation: stipulationOf(task), solutions }, signal);
}

/** One proof at a time. Leaving the board stops it, and the next board that holds its position shows it again. */
export function useProof(tree: Tree, at: number): Proving {
  const [proof, setProof] = useState(() => (kept && isIn(tree, kept) ? kept : undefined));
  const [task, setTask] = useTask(tree.tags);
  const latest = useLatest(proof);
  const running = useRef<AbortController>(null);
  useLayoutEffect(
    () => () => {
      running.current?.abort();
      kept = stopped(latest.current) ?? kept;
    },
    [latest],
  );

  const run = async (line: StudiedLine, signal: AbortSignal): Promise<void> => {
    const change = (fields: Partial<Proof>): void => {
      if (!signal.aborted) setProof(old => old && { ...old, ...fields });
    };
    try {
      for await (const report of reportsOn(task, line, signal)) {
        change({
          ...('keys' in report ? { win: report } : { problem: report }),
          state: report.progress ? 'running' : 'ended',
        });
        if (!report.progress) return;
      }
      throw new Error('the proof was interrupted');
    } catch (cause) {
      change({ state: 'stopped', error: errorText(cause) });
    }
  };
  return {
    task,
    setTask,
    proof,
    diagram: task.kind === 'win' ? undefined : diagramOf(tree, at, proof),
    start(line, node) {
      running.current?.abort();
      running.current = new AbortController();
      setProof({ task, line, node, state: 'running' });
      void run(line, running.current.signal);
    },
    stop() {
      running.current?.abort();
      setProof(stopped);
    },
  };
}
