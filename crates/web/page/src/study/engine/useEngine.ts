import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { EngineLine, LinesQuery, StudiedLine, SearchInfo } from '../../api/types';
import type { Arrow } from '../../board/Board';
import { errorText } from '../../lib/errors';
import { remember } from '../../lib/remember';
import { createStore, useStore } from '../../lib/store';
import type { Pending } from '../../turn/halfTurn';
import { turnArrows } from '../../turn/pictures';

/** Stepping quickly through a game starts no search. */
const SETTLE_MS = 120;
const INFOS_KEPT = 100;

export const LINE_COUNTS = [1, 2, 3, 4, 5];
export const enginePreferences = remember(
  'engine',
  { on: true, lines: 3, arrows: true },
  { lines: LINE_COUNTS },
);

const visible = createStore(!document.hidden);
document.addEventListener('visibilitychange', () => visible.set(!document.hidden));

const infos = new Map<string, SearchInfo>();

function keep(key: string, info: SearchInfo): void {
  const known = infos.get(key);
  infos.delete(key);
  infos.set(key, known && known.depth > info.depth ? { ...known, done: info.done } : info);
  for (const old of [...infos.keys()].slice(0, -INFOS_KEPT)) infos.delete(old);
}

/** Searches for as long as the question stands and the page is seen. What was found before is shown at once. */
function useSearch(question: LinesQuery | undefined): {
  info?: SearchInfo;
  error?: string;
  deepen?: () => void;
} {
  const key = question ? JSON.stringify(question) : '';
  const [deepened, setDeepened] = useState<string>();
  const [news, setNews] = useState<{ key: string; error?: string }>();
  const seen = useStore(visible);
  const deeper = deepened === key;

  useLayoutEffect(() => {
    if (!key || !seen || infos.get(key)?.done) return;
    const abort = new AbortController();
    const search = async (): Promise<void> => {
      const query = { ...(JSON.parse(key) as LinesQuery), deeper };
      for await (const info of backend.lines(query, abort.signal)) {
        keep(key, info);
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

  const info = infos.get(key);
  const deepen = (): void => {
    if (info) keep(key, { ...info, done: false });
    setDeepened(key);
  };
  return {
    info,
    error: news?.key === key ? news.error : undefined,
    deepen: info?.done && !info.is_exact && !deeper ? deepen : undefined,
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
  answer?: SearchInfo;
  /** The same, unless it is about the threat and so says nothing of how the position stands. */
  info?: SearchInfo;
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
  const { info: answer, error, deepen } = useSearch(on && !paused ? question : undefined);
  return {
    allowed,
    on,
    paused,
    topic,
    pending,
    answer,
    info: topic === 'threat' ? undefined : answer,
    error,
    deepen,
    arrows: answer && (preferences.arrows || topic === 'threat') ? arrowsOf(answer.lines, topic) : [],
    toggleThreat: () => setThreatAt(threatAt === here ? undefined : here),
  };
}
