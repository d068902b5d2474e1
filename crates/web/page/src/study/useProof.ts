import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { stream } from '../api/study';
import type { SolveQuery, SolveReport } from '../api/types';
import { causeOf } from '../shell/notices';
import type { Node } from './tree';

export interface Proof {
  query: SolveQuery;
  /** The position that was asked about. The board may since have left it. */
  node: Node;
  report?: SolveReport;
  state: 'running' | 'ended' | 'stopped';
  error?: string;
}

interface Proving {
  proof?: Proof;
  start: (query: SolveQuery, node: Node) => void;
  stop: () => void;
}

/** One proof at a time. It ends with its component. */
export function useProof(): Proving {
  const [proof, setProof] = useState<Proof>();
  const running = useRef<AbortController>(null);
  useLayoutEffect(() => () => running.current?.abort(), []);

  const run = async (query: SolveQuery, signal: AbortSignal): Promise<void> => {
    const change = (fields: Partial<Proof>): void => {
      if (!signal.aborted) setProof(old => old && { ...old, ...fields });
    };
    try {
      for await (const report of stream<SolveReport>('solve', query, signal)) {
        change({ report, state: report.progress ? 'running' : 'ended' });
        if (!report.progress) return;
      }
      throw new Error('the proof was interrupted');
    } catch (cause) {
      change({ state: 'stopped', error: causeOf(cause) });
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
      setProof(old => old && { ...old, state: 'stopped' });
    },
  };
}
