import type { VNode } from 'preact';
import type { ListedTournament, TournamentStatus } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { Head } from '../club/Head';
import { useRefresh } from '../lib/hooks';
import { useTitle } from '../lib/router';
import { tournamentAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { LinkButton } from '../ui/controls';
import { count, dayLabel } from '../ui/words';
import { tournaments } from './api';
import { systemLabel, termsLabel, timeLabel } from './words';

const REFRESH_MS = 10_000;
const GROUPS: [TournamentStatus, string][] = [
  ['open', 'Taking entries'],
  ['playing', 'In play'],
  ['over', 'Finished'],
];

export function Tournaments(): VNode {
  useTitle('Tournaments');
  const [version] = useRefresh(REFRESH_MS);
  const { last, error } = useAnswer(String(version), () => tournaments().list());
  const all = [...(last?.tournaments ?? [])].sort((one, other) => Number(other.mine) - Number(one.mine));
  return (
    <div class="page club">
      <Head />
      <div class="row club-head">
        <p>Anyone can run a match, a round robin or a Swiss.</p>
        <LinkButton kind="primary" to="/club/new-tournament" label="New tournament" />
      </div>
      {error && <p class="error">{error}</p>}
      {!last && !error && <Loading />}
      {GROUPS.map(([status, title]) => (
        <Group key={status} title={title} listed={all.filter(one => one.status === status)} />
      ))}
    </div>
  );
}

function Group({ title, listed }: { title: string; listed: ListedTournament[] }): VNode | null {
  if (!listed.length) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="tiles">
        {listed.map(one => (
          <li key={one.id} class="card tile">
            <div>
              <a href={tournamentAddress(one.id)}>
                <bdi>{one.name}</bdi>
              </a>
              <p>
                {systemLabel(one, one.players)} · {termsLabel(one)}
              </p>
              <p>
                {one.mine && <span class="badge yours">Yours</span>} {count(one.players, 'player')}
                {one.status === 'over' && ` · ${dayLabel(one.changed)}`}
                {one.status === 'open' && one.starts !== null && ` · Starts ${timeLabel(one.starts)}`}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
