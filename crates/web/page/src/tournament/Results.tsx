import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Placing, Tournament, TournamentGame } from '../api/types';
import { classes } from '../lib/classes';
import { playerAddress } from '../ui/addresses';
import { Segmented } from '../ui/controls';
import { PlayerName } from '../ui/PlayerName';
import { ratingLabel } from '../ui/words';
import { opponentIn, pointsLabel, signOf } from './words';

const VIEWS = ['Standings', 'Crosstable'].map(value => ({ value, label: value }));
const STATES = { invited: '', playing: '', absent: 'Absent', withdrawn: 'Withdrew', removed: 'Removed' };

/** Back from a game finds the table that led to it. */
let lastView = 'Standings';

interface Props {
  tournament: Tournament;
  me?: string;
}

export function Entrants({ tournament: { standings, invited, most_players } }: Props): VNode {
  return (
    <section class="card stack">
      <h2>
        Players{' '}
        <span class="note">
          {standings.length} of at most {most_players}
        </span>
      </h2>
      {standings.length + invited.length === 0 ? (
        <p>Nobody has joined yet.</p>
      ) : (
        <ul class="rows">
          {standings.map(({ name, rating, bot }) => (
            <li key={name}>
              <PlayerName {...{ name, rating, bot }} />
            </li>
          ))}
          {invited.map(name => (
            <li key={name}>
              <PlayerName name={name} /> <span class="badge">Invited</span>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Results({ tournament, me }: Props): VNode {
  const [view, setView] = useState(lastView);
  // The boards change far more often than this does, and it can have thousands of cells.
  const table = useMemo(
    () =>
      view === 'Standings' ? <Standings {...{ tournament, me }} /> : <Crosstable {...{ tournament, me }} />,
    [view, tournament, me],
  );
  return (
    <section class="card stack results">
      <Segmented label="Table" value={view} options={VIEWS} onChange={view => setView((lastView = view))} />
      {table}
    </section>
  );
}

function Name({
  placing: { name, rating, bot, state },
  brief,
}: {
  placing: Placing;
  brief?: boolean;
}): VNode {
  // A deleted account's name has a space, and no profile.
  const link = name.includes(' ') ? undefined : playerAddress(name);
  return (
    <th scope="row" class="name">
      <a class="clipped" href={link}>
        <bdi>{name}</bdi>
      </a>
      {!brief && (
        <small>{[ratingLabel(rating), bot && 'Bot', STATES[state]].filter(Boolean).join(' · ')}</small>
      )}
    </th>
  );
}

function Standings({ tournament: { standings, tie_breaks }, me }: Props): VNode {
  return (
    <>
      <table class="standings" aria-label="Standings">
        <thead>
          <tr>
            <th class="place">No.</th>
            <th class="name">Player</th>
            <th>Pts</th>
            {tie_breaks.map(({ code, name }) => (
              <th key={code} title={name}>
                {code}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map(placing => (
            <tr key={placing.name} class={classes(placing.name === me && 'own')}>
              <td>{placing.place}</td>
              <Name placing={placing} />
              <td class="points">{pointsLabel(placing.points)}</td>
              {placing.tie_breaks.map((value, index) => (
                <td key={index}>{pointsLabel(value)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        Ties are broken by {tie_breaks.map(({ code, name }) => `${name} (${code})`).join(', then ')}.
      </p>
    </>
  );
}

/** It has a column for each opponent in a round robin, and for each round in a Swiss or a match. */
function Crosstable({
  tournament: { system, cycles, standings, games, byes, round, last_round },
  me,
}: Props): VNode {
  const isSwiss = system === 'swiss';
  const byRound = isSwiss || standings.length === 2;
  const rows = new Map(standings.map(({ name }, index) => [name, index + 1]));
  const columns = Array.from(
    { length: isSwiss ? round : byRound ? last_round : standings.length },
    (_, index) => index + 1,
  );
  const cells = new Map<string, TournamentGame[]>();
  for (const game of games)
    for (const name of [game.white, game.black]) {
      const key = `${name} ${String(byRound ? game.round : rows.get(opponentIn(game, name)))}`;
      cells.set(key, [...(cells.get(key) ?? []), game]);
    }
  const cell = (name: string, column: number): VNode => {
    const own = cells.get(`${name} ${column}`) ?? [];
    const [first, bye] = [own[0], byes.find(bye => bye.name === name && bye.round === column)];
    return (
      <td key={column} class={classes(!byRound && rows.get(name) === column && 'self')}>
        {isSwiss && first && (
          <small>
            {rows.get(opponentIn(first, name))}
            {first.white === name ? 'w' : 'b'}
          </small>
        )}
        {bye && (
          <>
            <small>bye</small> {bye.points}
          </>
        )}
        {own.map(game => {
          const [sign, words] = signOf(game, name);
          const label = `${words}: ${game.white} – ${game.black}, round ${game.round}`;
          return (
            <a
              key={game.id}
              href={`/game/${String(game.id)}`}
              data-sign={sign}
              title={label}
              aria-label={label}
            >
              {sign}
            </a>
          );
        })}
      </td>
    );
  };
  return (
    <>
      <div class="sideways" role="region" aria-label="Crosstable" tabIndex={0}>
        <table class={classes('crosstable', !byRound && cycles === 2 && 'double')}>
          <thead>
            <tr>
              <th>No.</th>
              <th class="name">Player</th>
              <th>Pts</th>
              {columns.map(column => (
                <th key={column}>{isSwiss ? `R${column}` : column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map((placing, index) => (
              <tr key={placing.name} class={classes(placing.name === me && 'own')}>
                <td>{index + 1}</td>
                <Name placing={placing} brief />
                <td class="points">{pointsLabel(placing.points)}</td>
                {columns.map(column => cell(placing.name, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="note">
        Each result opens its game. • is in play, and + and − are forfeits.
        {columns.length > (isSwiss ? 2 : 6) && <span class="on-phone"> The table scrolls sideways.</span>}
        {isSwiss && ' Before them stand the opponent’s number and the first game’s colour.'}
      </p>
    </>
  );
}
