import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAccount } from '../account/membership';
import type { Tournament } from '../api/types';
import { SharedLink } from '../game/SharedLink';
import { useTitle } from '../lib/router';
import { playerAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { BulletinForm } from '../ui/BulletinForm';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { download, fileName } from '../ui/files';
import { showError } from '../ui/notices';
import { Unopened } from '../ui/Problems';
import { timeAgo } from '../ui/words';
import { tournaments } from './api';
import { Boards } from './Boards';
import { Entry } from './Entry';
import { Organising } from './Organising';
import { Entrants, Results } from './Results';
import { type Followed, useTournament } from './useTournament';
import { systemLabel, termsLabel, timeLabel } from './words';

export function TournamentScreen({ id }: { id: string }): VNode {
  const { followed, error, refresh } = useTournament(id);
  // One that has been cancelled must not stay on the screen.
  if (error)
    return <Unopened what="tournament" cause={error} instead={['All tournaments', '/club/tournaments']} />;
  return followed ? <Shown followed={followed} refresh={refresh} /> : <Loading />;
}

function stateLabel({ status, round, last_round, starts, system, clock, standings }: Tournament): string {
  if (status === 'open') return starts === null ? 'Taking entries' : `Starts ${timeLabel(starts)}`;
  if (status === 'playing')
    return system === 'swiss' || (clock && 'initial' in clock)
      ? `Round ${round} of ${last_round}`
      : 'In play';
  const winners = standings.filter(({ place }) => place === 1);
  return winners.length === standings.length
    ? 'Drawn'
    : `Won by ${winners.map(({ name }) => name).join(' and ')}`;
}

function Shown({ followed, refresh }: { followed: Followed; refresh: () => void }): VNode {
  const { tournament, boards } = followed;
  const { name, about, organiser, status, remark, openings, rulings } = tournament;
  const me = useAccount()?.name;
  useTitle(name);
  return (
    <div class="page tournament">
      <header>
        <a class="note" href="/club/tournaments">
          Tournaments
        </a>
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <p>
          <span class={status === 'over' ? 'badge won' : 'badge yours'}>{stateLabel(tournament)}</span>
        </p>
        <p class="note">
          {systemLabel(tournament, tournament.standings.length)} · {termsLabel(tournament)}
          {organiser && (
            <>
              {' · Run by '}
              <a href={playerAddress(organiser)}>
                <bdi>{organiser}</bdi>
              </a>
            </>
          )}
        </p>
        {about && <p dir="auto">{about}</p>}
        {remark && <p class="meanwhile">{remark}</p>}
        <Exports tournament={tournament} />
      </header>
      <Entry followed={followed} me={me} onChange={refresh} />
      {me === organiser && <Organising tournament={tournament} onChange={refresh} />}
      {status === 'open' ? <Entrants tournament={tournament} /> : <Results tournament={tournament} me={me} />}
      <Boards tournament={tournament} boards={boards} me={me} />
      {rulings.length > 0 && <Rulings tournament={tournament} />}
      {openings.length > 0 && (
        <section class="card stack">
          <h2>Openings</h2>
          <ol class="rows">
            {openings.map((opening, index) => (
              <li key={index}>{opening}</li>
            ))}
          </ol>
        </section>
      )}
    </div>
  );
}

function Rulings({ tournament }: { tournament: Tournament }): VNode {
  return (
    <section class="card stack">
      <h2>Rulings</h2>
      <ul class="rows rulings">
        {tournament.rulings.map(({ game, text, reason, time }, index) => (
          <li key={index}>
            <div>
              <p>{game ? <a href={`/game/${game}`}>{text}</a> : text}</p>
              <p class="note">
                <bdi>{reason}</bdi> · {timeAgo(time)}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Exports({ tournament: { id, name, games } }: { tournament: Tournament }): VNode {
  const [dialog, setDialog] = useState<'share' | 'bulletin'>();
  const close = (): void => setDialog(undefined);
  const savePgn = async (): Promise<void> =>
    download(`${fileName(name)}.pgn`, new Blob([await tournaments().pgn(id)]));
  return (
    <div class="links">
      <Button kind="quiet" icon="link" onClick={() => setDialog('share')}>
        Share
      </Button>
      {games.length > 0 && (
        <>
          <Button kind="quiet" icon="book" onClick={() => setDialog('bulletin')}>
            Bulletin
          </Button>
          <Button kind="quiet" icon="download" onClick={() => void savePgn().catch(showError)}>
            PGN
          </Button>
        </>
      )}
      {dialog === 'share' && (
        <Dialog title="Share this tournament" onClose={close}>
          <p>Players join by this link, and anyone can follow it there.</p>
          <SharedLink label="Link" fetchLink={() => tournaments().link(id)} />
        </Dialog>
      )}
      {dialog === 'bulletin' && (
        <Dialog title="Bulletin" onClose={close}>
          <BulletinForm name={fileName(name)} make={pieces => tournaments().bulletin(id, pieces)}>
            One file with the crosstable and every game, to send or to print. A game has comments and diagrams
            once the organiser or one of its players has analysed it, and published that under Export.
          </BulletinForm>
        </Dialog>
      )}
    </div>
  );
}
