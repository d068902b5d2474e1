import type { VNode } from 'preact';
import { club } from '../account/membership';
import type { PlayerView } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useTitle } from '../lib/router';
import { Blank, Loading } from '../ui/Blank';
import { PlayerName } from '../ui/PlayerName';
import { count, ratingLabel } from '../ui/words';
import { Head } from './Head';

export function Leaderboard(): VNode {
  useTitle('Leaderboard');
  const { value: board, error } = useAnswer('leaders', () => club().leaderboard());
  return (
    <div class="page club">
      <Head />
      {error && <p class="error">{error}</p>}
      {!board && !error && <Loading />}
      {board && !board.established.length && !board.provisional.length && !board.bots.length && (
        <Blank title="Nobody on the mountain" level={2}>
          <p>The first rated game puts two names here.</p>
        </Blank>
      )}
      {board && (
        <div class="lobby">
          <Ranking title="Established" players={board.established} ranked />
          <Ranking
            title="Provisional"
            players={board.provisional}
            note="A rating keeps its ? for a dozen games or more, and gets it back after a long break."
          />
          <Ranking title="Bots" players={board.bots} />
        </div>
      )}
    </div>
  );
}

interface RankingProps {
  title: string;
  players: PlayerView[];
  ranked?: boolean;
  note?: string;
}

function Ranking({ title, players, ranked, note }: RankingProps): VNode | null {
  if (!players.length) return null;
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {note && <p class="note">{note}</p>}
      <ol class="rows ranking">
        {players.map(({ name, online, rating }, index) => (
          <li key={name}>
            {ranked && <span class="note">{index + 1}</span>}
            <PlayerName {...{ name, online }} />
            <span class="note">{count(rating.games, 'game')}</span>
            <strong>{ratingLabel(rating)}</strong>
          </li>
        ))}
      </ol>
    </section>
  );
}
