import { useRef } from 'preact/hooks';
import type { RunningBoard, Tournament } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useRefresh } from '../lib/hooks';
import { tournaments } from './api';

const REFRESH_MS = 2000;

export interface Followed {
  tournament: Tournament;
  boards: RunningBoard[];
  /** When it starts or its next game does, by `performance.now()`. */
  nextAt?: number;
}

/** Asks again and again, but never while an answer is on its way, which on a slow line would be given up each time. */
export function useTournament(id: string): { followed?: Followed; error?: string; refresh: () => void } {
  const [tick, refresh] = useRefresh(REFRESH_MS);
  const asking = useRef({ tick, isAnswered: false });
  const known = useRef<Tournament>(undefined);
  if (asking.current.isAnswered && asking.current.tick !== tick && !document.hidden)
    asking.current = { tick, isAnswered: false };
  const { value, last, error } = useAnswer(
    String(asking.current.tick),
    async (): Promise<Followed | undefined> => {
      const { tournament, boards, next_ms } = await tournaments().screen(id, known.current?.revision);
      known.current = tournament ?? known.current;
      const nextAt = next_ms === null ? undefined : performance.now() + next_ms;
      return known.current && { tournament: known.current, boards, nextAt };
    },
  );
  const failure = useRef<string>(undefined);
  if (value ?? error) [asking.current.isAnswered, failure.current] = [true, error];
  return { followed: last, error: failure.current, refresh };
}
