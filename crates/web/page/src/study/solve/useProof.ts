import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { SolveQuery, SolveReport } from '../../api/types';
import { errorText } from '../../lib/errors';
import { useLatest } from '../../lib/hooks';
import { follow, type Node, nodeAt, type Tree } from '../model/tree';

export interface Proof {
  query: SolveQuery;
  /** The position that was asked about. The board may since have left it. */
  node: Node;
  report?: SolveReport;
  state: 'running' | 'ended' | 'stopped';
  error?: string;
}

export interface Proving {
  proof?: Proof;
  start: (query: SolveQuery, node: Node) => void;
  stop: () => void;
}

/** The proof that the board had when it was last closed. */
let kept: Proof | undefined;

function isIn(tree: Tree, { query: { line }, node }: Proof): boolean {
  const fenAfter = (turns: string[]): string => nodeAt(tree, follow(tree, turns)).frame.fen;
  return (
    tree.variant === line.variant && fenAfter([]) === line.fen && fenAfter(line.turns) === node.frame.fen
  );
}

function stopped(proof?: Proof): Proof | undefined {
  return proof?.state === 'running' ? { ...proof, state: 'stopped' } : proof;
}

/** One proof at a time. Leaving the board stops it, and the next board that holds its position shows it again. */
export function useProof(tree: Tree): Proving {
  const [proof, setProof] = useState(() => (kept && isIn(tree, kept) ? kept : undefined));
  const latest = useLatest(proof);
  const running = useRef<AbortController>(null);
  useLayoutEffect(
    () => () => {
      running.current?.abort();
      kept = stopped(latest.current) ?? kept;
    },
    [latest],
  );

  const run = async (query: SolveQuery, signal: AbortSignal): Promise<void> => {
    const change = (fields: Partial<Proof>): void => {
      if (!signal.aborted) setProof(old => old && { ...old, ...fields });
    };
    try {
      for await (const report of backend.solve(query, signal)) {
        change({ report, state: report.progress ? 'running' : 'ended' });
        if (!report.progress) return;
      }
      throw new Error('the proof was interrupted');
    } catch (cause) {
      change({ state: 'stopped', error: errorText(cause) });
    }
  };
  return {
    proof,
    start(query, node) {
      running.current?.abort();
      running.current = new AbortController();
      setProof({ query, node, state: 'running' });
      void run(query, running.current.signal);
    },
    stop() {
      running.current?.abort();
      setProof(stopped);
    },
  };
}
