import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { listGames } from '../api/games';
import type { GameList, GameSummary } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { showError } from '../shell/notices';
import { useTitle } from '../shell/router';
import { Blank, Loading } from '../ui/Blank';
import { Button } from '../ui/controls';
import { GameRow } from './GameRow';

const REFRESH_MS = 20_000;

export function MyGames(): VNode {
  const first = useAnswer('games', () => listGames());
  const [later, setLater] = useState<{ list: GameList; paged: boolean }>();
  const list = later?.list ?? first.value;
  const yours = list?.games.filter(game => game.your_turn) ?? [];
  useTitle(yours.length ? `(${yours.length}) My games` : 'My games');

  const paged = later?.paged;
  useLayoutEffect(() => {
    if (paged) return;
    // A refresh that fails leaves the list as it was, and the next one tries again.
    const refresh = (): void =>
      void listGames().then(list => setLater({ list, paged: false }), console.debug);
    const timer = setInterval(refresh, REFRESH_MS);
    addEventListener('focus', refresh);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', refresh);
    };
  }, [paged]);

  const showMore = async (shown: GameSummary[], after: string): Promise<void> => {
    const { games, next } = await listGames({ after });
    const fresh = games.filter(game => !shown.some(({ id }) => id === game.id));
    setLater({ list: { games: [...shown, ...fresh], next }, paged: true });
  };

  const { games = [], next } = list ?? {};
  const others = games.filter(game => !game.your_turn);
  return (
    <div class="page my-games">
      <h1>My games</h1>
      {first.error && <p class="error">{first.error}</p>}
      {!list && !first.error && <Loading />}
      {list?.games.length === 0 && (
        <Blank title="Fresh snow" level={2}>
          <p>You have played no games yet. Each one is kept here, turn by turn.</p>
          <a class="button primary" href="/">
            New game
          </a>
        </Blank>
      )}
      <Group title="Your turn" games={yours} />
      <Group title={yours.length ? 'Other games' : 'Latest first'} games={others} />
      {next && <Button onClick={() => void showMore(games, next).catch(showError)}>Show more</Button>}
    </div>
  );
}

function Group({ title, games }: { title: string; games: GameSummary[] }): VNode | null {
  if (!games.length) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="tiles">
        {games.map(game => (
          <GameRow key={game.id} game={game} />
        ))}
      </ul>
    </section>
  );
}
