import { useState } from 'preact/hooks';
import { backend } from '../api/backend';
import type { GameList } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useRefresh } from '../lib/hooks';
import { keptPlace, usePlace } from './place';

const PAGE = 30;
const LARGEST_PAGE = 200;
const REFRESH_MS = 20_000;

interface Games {
  /** The last list that arrived, which stands while the next is on its way. */
  list?: GameList;
  error?: string;
  refresh: () => void;
  showMore: () => void;
}

async function fetchFirst(wanted: number, search: string): Promise<GameList> {
  const query = Object.fromEntries(new URLSearchParams(search));
  const games = new Map<string, GameList['games'][number]>();
  let next: string | null = '';
  while (next !== null && games.size < wanted) {
    const limit = Math.min(LARGEST_PAGE, wanted - games.size);
    const page: GameList = await backend.listGames({ ...query, limit, after: next });
    for (const game of page.games) games.set(game.id, game);
    next = page.next;
  }
  return { games: [...games.values()], next };
}

/** The games that match a query string, kept fresh. */
export function useGames(search: string): Games {
  const [version, refresh] = useRefresh(REFRESH_MS);
  const [wanted, setWanted] = useState(() => keptPlace()?.games ?? PAGE);
  const { last: list, error } = useAnswer(`${version} ${wanted} ${search}`, () => fetchFirst(wanted, search));
  usePlace(wanted, list !== undefined);

  return { list, error, refresh, showMore: () => setWanted(wanted + PAGE) };
}
