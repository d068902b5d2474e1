import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { inbox } from '../account/inbox';
import { club, useAccount } from '../account/membership';
import type { Challenge, Invitation, OwnAccount, PlayerView } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useRefresh } from '../lib/hooks';
import { navigate, useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { playerAddress, tournamentAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { Button, IconButton, LinkButton } from '../ui/controls';
import { PlayerName } from '../ui/PlayerName';
import { isLive } from '../ui/words';
import { ChallengeButton, SignUpFirst } from './ChallengeButton';
import { accept, admits, drop, termsLabel } from './challenges';
import { GameTiles } from './GameTiles';
import { Head } from './Head';
import { wasIntended } from './intent';

const REFRESH_MS = 4000;
const PLAYERS_AT_FIRST = 8;

export function Lobby(): VNode {
  useTitle('Club');
  const account = useAccount();
  const box = useStore(inbox);
  const told = box?.challenges.map(({ id }) => id);
  const [version, refresh] = useRefresh(REFRESH_MS);
  const { last: lobby, error } = useAnswer(`${version} ${String(told)}`, () => club().lobby());
  const challenges = lobby?.challenges ?? [];
  const own = challenges.filter(({ from }) => from === account?.name);
  const suits = (challenge: Challenge): number => Number(!account || admits(challenge, account.rating.value));
  const others = challenges
    .filter(challenge => !own.includes(challenge))
    .sort((one, other) => suits(other) - suits(one));
  const row = (challenge: Challenge): VNode => (
    <ChallengeRow key={challenge.id} challenge={challenge} account={account} onChange={refresh} />
  );

  return (
    <div class="page club">
      <Head />
      {error && <p class="error">{error}</p>}
      {!lobby && !error && <Loading />}
      {lobby && (
        <div class="lobby">
          <section class="card stack">
            <div class="row club-head">
              <h2>Challenges</h2>
              <ChallengeButton primary />
            </div>
            {box && box.invitations.length > 0 && <Invitations invitations={box.invitations} />}
            {challenges.length > 0 && <ul class="rows">{[...own, ...others].map(row)}</ul>}
            {account && own.length > 0 && <Meanwhile own={own} account={account} />}
            {!challenges.length && (
              <p>
                Nobody is waiting just now. Leave a challenge by days: it stands for weeks, while you are
                away.
              </p>
            )}
          </section>
          <Players players={lobby.players.filter(({ name }) => name !== account?.name)} />
        </div>
      )}
      {lobby && lobby.games.length > 0 && (
        <section>
          <h2>Games</h2>
          <GameTiles games={lobby.games} />
        </section>
      )}
    </div>
  );
}

interface RowProps {
  challenge: Challenge;
  account?: OwnAccount | null;
  onChange: () => void;
}

function ChallengeRow({ challenge, account, onChange }: RowProps): VNode {
  const { id, from, to, rating, bot, online } = challenge;
  const isOwn = from === account?.name;
  const answer = (how: typeof accept) => (): void => void how(challenge).finally(onChange);
  useLayoutEffect(() => {
    if (wasIntended(id, Boolean(account)) && !isOwn) answer(accept)();
  });
  return (
    <li class={to && !isOwn ? 'to-you' : undefined}>
      <div>
        {isOwn ? (
          <p class="own-challenge">
            <strong>You</strong> challenge <bdi>{to ?? 'anyone'}</bdi>
          </p>
        ) : (
          <PlayerName name={from} {...{ rating, bot, online }} />
        )}
        <p class="note">
          {to && !isOwn && 'To you · '}
          {termsLabel(challenge, isOwn)}
        </p>
      </div>
      {isOwn && <Button onClick={answer(drop)}>Withdraw</Button>}
      {!account && <SignUpFirst what={id} label="Accept" />}
      {account && !isOwn && (
        <Button
          kind={to ? 'primary' : undefined}
          disabled={!admits(challenge, account.rating.value)}
          onClick={answer(accept)}
        >
          Accept
        </Button>
      )}
      {to && !isOwn && <IconButton icon="close" label="Decline" onClick={answer(drop)} />}
    </li>
  );
}

function Invitations({ invitations }: { invitations: Invitation[] }): VNode {
  return (
    <ul class="rows">
      {invitations.map(({ id, name, from }) => (
        <li key={id} class="to-you">
          <div>
            <PlayerName name={from} />
            <p class="note own-challenge">
              Invites you to <bdi>{name}</bdi>
            </p>
          </div>
          <LinkButton kind="primary" to={tournamentAddress(id)} label="See it" />
        </li>
      ))}
    </ul>
  );
}

function Meanwhile({ own, account }: { own: Challenge[]; account: OwnAccount }): VNode | null {
  if (own.some(({ clock }) => isLive(clock)))
    return (
      <p class="meanwhile">
        Meanwhile, <a href="/">play the engine</a> or <a href="/puzzles">solve a puzzle</a>. You are called
        back when your game begins.
      </p>
    );
  if (account.push || account.mail) return null;
  return (
    <p class="meanwhile">
      You need not stay. <a href="/account">Turn on reminders</a> to hear when it is your turn.
    </p>
  );
}

function Players({ players }: { players: PlayerView[] }): VNode {
  const [name, setName] = useState('');
  const [all, setAll] = useState(false);
  const sought = name.trim().toLowerCase();
  const found = players.filter(player => player.name.toLowerCase().includes(sought));
  const shown = found.filter(({ online }, index) => all || online || index < PLAYERS_AT_FIRST);
  return (
    <section class="card stack">
      <h2>Players</h2>
      <form
        class="copy-field"
        onSubmit={event => {
          event.preventDefault();
          if (/[^.]/.test(sought)) navigate(playerAddress((found.length === 1 && found[0]?.name) || sought));
        }}
      >
        <input
          type="text"
          aria-label="A player’s name"
          placeholder="Find a player by name"
          autocapitalize="off"
          spellcheck={false}
          value={name}
          onInput={event => setName(event.currentTarget.value)}
        />
        <IconButton icon="search" label="Find" />
      </form>
      {shown.length > 0 ? (
        <ul class="rows">
          {shown.map(player => (
            <li key={player.name}>
              <PlayerName {...player} />
              <ChallengeButton to={player} />
            </li>
          ))}
        </ul>
      ) : (
        <p>
          {sought
            ? 'No recent player has that name. Search to look among all.'
            : 'Nobody else has joined yet.'}
        </p>
      )}
      {shown.length < found.length && <Button onClick={() => setAll(true)}>Show more</Button>}
    </section>
  );
}
