import { useRef } from 'preact/hooks';
import { isRefusal, Refused } from '../api/backend';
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

/**
 * Asks again and again, but never while an answer is on its way, which on a slow line would be given up each time.
 * Once it has been shown, only its being cancelled is an error: a passing refusal must not close a half-written form.
 */
export function useTournament(id: string): { followed?: Followed; error?: string; refresh: () => void } {
  const [tick, refresh] = useRefresh(REFRESH_MS);
  const asking = useRef({ tick, isAnswered: false });
  const known = useRef<Followed>(undefined);
  const failure = useRef<string>(undefined);
  if (asking.current.isAnswered && asking.current.tick !== tick && !document.hidden)
    asking.current = { tick, isAnswered: false };
  const ask = async (): Promise<Followed | undefined> => {
    const before = known.current?.tournament;
    const { tournament, boards, next_ms } = await tournaments().screen(id, before?.revision);
    const [now, nextAt] = [tournament ?? before, next_ms === null ? undefined : performance.now() + next_ms];
    return now && { tournament: now, boards, nextAt };
  };
  const keepIfPassing = (error: unknown): Followed => {
    if (known.current && error instanceof Refused && error.reason !== 'not-found') return known.current;
    throw isRefusal(error, 'not-found')
      ? new Error(
          known.current ? 'its organiser has cancelled it' : 'it has been cancelled, or the link is wrong',
        )
      : error;
  };
  const { value, error } = useAnswer(String(asking.current.tick), () => ask().catch(keepIfPassing));
  if (value ?? error)
    [asking.current.isAnswered, known.current, failure.current] = [true, value ?? known.current, error];
  return { followed: known.current, error: failure.current, refresh };
}
