import { useLayoutEffect } from 'preact/hooks';
import { useLatest } from '../lib/hooks';

/** Safari refuses a page that rewrites its history too often. */
const REST_MS = 400;

/** How far the visitor has gone down the list. */
interface Place {
  games: number;
  scroll: number;
}

const entry = (): { place?: Place } | null => history.state as { place?: Place } | null;

/** The place is kept in the history's entry, so Back and a reload return to it and a new visit does not. */
export function keptPlace(): Place | undefined {
  return entry()?.place;
}

/** Returns to the kept place once the list is drawn, and from then on keeps it. */
export function usePlace(games: number, isDrawn: boolean): void {
  const latest = useLatest(games);
  useLayoutEffect(() => {
    if (!isDrawn) return;
    const kept = keptPlace();
    if (kept) scrollTo(0, kept.scroll);

    let timer: number | undefined;
    const keep = (): void =>
      history.replaceState({ ...entry(), place: { games: latest.current, scroll: scrollY } }, '');
    const keepSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(keep, REST_MS);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('scroll', keepSoon, { signal });
    // Before the router follows a link.
    addEventListener('click', keep, { signal, capture: true });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [isDrawn, latest]);
}
