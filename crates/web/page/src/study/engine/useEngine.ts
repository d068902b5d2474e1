import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { EngineLine, LinesQuery, StudiedLine, Thought } from '../../api/types';
import type { Arrow } from '../../board/Board';
import { errorText } from '../../lib/errors';
import { remember } from '../../lib/remember';
import { createStore, useStore } from '../../lib/store';
import type { Pending } from '../../turn/halfTurn';
import { turnArrows } from '../../turn/pictures';

/** Stepping quickly through a game starts no search. */
const SETTLE_MS = 120;
const THOUGHTS_KEPT = 100;

export const LINE_COUNTS = [1, 2, 3, 4, 5];
export const enginePreferences = remember(
  'engine',
  { on: true, lines: 3, arrows: true },
  { lines: LINE_COUNTS },
);

const visible = createStore(!document.hidden);
document.addEventListener('visibilitychange', () => visible.set(!document.hidden));

const thoughts = new Map<string, Thought>();

function keep(key: string, thought: Thought): void {
  const known = thoughts.get(key);
  thoughts.delete(key);
  thoughts.set(key, known && known.depth > thought.depth ? { ...known, done: thought.done } : thought);
  for (const old of [...thoughts.keys()].slice(0, -THOUGHTS_KEPT)) thoughts.delete(old);
}

/** Searches for as long as the question stands and the page is seen. What was found before is shown at once. */
function useThought(question: LinesQuery | undefined): {
  thought?: Thought;
  error?: string;
  deepen?: () => void;
} {
  const key = question ? JSON.stringify(question) : '';
  const [deepened, setDeepened] = useState<string>();
  const [news, setNews] = useState<{ key: string; error?: string }>();
  const seen = useStore(visible);
  const deeper = deepened === key;

  useLayoutEffect(() => {
    if (!key || !seen || thoughts.get(key)?.done) return;
    const abort = new AbortController();
    const search = async (): Promise<void> => {
      const query = { ...(JSON.parse(key) as LinesQuery), deeper };
      for await (const thought of backend.lines(query, abort.signal)) {
        keep(key, thought);
        setNews({ key });
      }
    };
    const fail = (cause: unknown): void => {
      if (!abort.signal.aborted) setNews({ key, error: errorText(cause) });
    };
    const timer = setTimeout(() => void search().catch(fail), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [key, seen, deeper]);

  const thought = thoughts.get(key);
  const deepen = (): void => {
    if (thought) keep(key, { ...thought, done: false });
    setDeepened(key);
  };
  return {
    thought,
    error: news?.key === key ? news.error : undefined,
    deepen: thought?.done && !deeper ? deepen : undefined,
  };
}

/** What the engine is asked: the best moves, the pushes after a move, or the threat. */
export type Topic = 'moves' | 'pushes' | 'threat';

export interface Engine {
  allowed: boolean;
  on: boolean;
  paused: boolean;
  topic: Topic;
  pending?: Pending;
  /** The answer on the present topic. */
  answer?: Thought;
  /** The same, unless it is about the threat and so says nothing of how the position stands. */
  thought?: Thought;
  error?: string;
  arrows: Arrow[];
  deepen?: () => void;
  toggleThreat: () => void;
}

function arrowsOf(lines: readonly EngineLine[], topic: Topic): Arrow[] {
  const [best, ...others] = lines.flatMap(({ turns }) => turns[0]?.frame.played ?? []);
  if (!best) return [];
  if (topic === 'pushes') return turnArrows({ move: null, push: best.push });
  if (topic === 'threat')
    return turnArrows(best).map(arrow => (arrow.kind === 'move' ? { ...arrow, kind: 'danger' } : arrow));
  const faint = others.flatMap(({ move }): Arrow[] =>
    move ? [{ from: move.from, to: move.to, kind: 'faint' }] : [],
  );
  return [...faint, ...turnArrows(best)];
}

export function useEngine(
  line: StudiedLine,
  { allowed, paused, pending }: Pick<Engine, 'allowed' | 'paused' | 'pending'>,
): Engine {
  const preferences = useStore(enginePreferences);
  const on = allowed && preferences.on;
  const here = line.turns.join(' ');
  const [threatAt, setThreatAt] = useState<string>();
  if (threatAt !== undefined && threatAt !== here) setThreatAt(undefined);

  const topic: Topic = pending ? 'pushes' : threatAt === here ? 'threat' : 'moves';
  const question = {
    moves: { line, lines: preferences.lines },
    pushes: { line, only: pending?.move.pushes.map(push => push.end.turn) },
    threat: { line, threat: true },
  }[topic];
  const { thought: answer, error, deepen } = useThought(on && !paused ? question : undefined);
  return {
    allowed,
    on,
    paused,
    topic,
    pending,
    answer,
    thought: topic === 'threat' ? undefined : answer,
    error,
    deepen,
    arrows: answer && (preferences.arrows || topic === 'threat') ? arrowsOf(answer.lines, topic) : [],
    toggleThreat: () => setThreatAt(threatAt === here ? undefined : here),
  };
}
