import { useLayoutEffect } from 'preact/hooks';
import { backend } from '../api/backend';
import { readPgn } from '../api/records';
import type { Screen, StoredGame } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { treeOf, withGame } from './model/tree';
import type { Change } from './model/useStudy';

/** Brings a game's new turns into its analysis, and the engine once it ends. The board stays where it is. */
export function Following({
  known,
  screen,
  change,
}: {
  known: StoredGame;
  screen?: Screen;
  change: Change;
}): null {
  const { value: news } = useAnswer(screen ? String(screen.game.revision) : null, async () => {
    const stored = await backend.storedGame(known.id);
    // Every change is written to the draft, and so makes other tabs load it again.
    if (stored.pgn === known.pgn && stored.engine_off) return undefined;
    return { stored, game: treeOf(await readPgn(stored.pgn)) };
  });
  useLayoutEffect(() => {
    if (news && news.stored !== known)
      change(({ tree, changed }) => ({ stored: news.stored, changed, tree: withGame(tree, news.game) }));
  }, [news, known, change]);
  return null;
}
