import type { VNode } from 'preact';
import { entrance, useAccount } from '../account/membership';
import { backend } from '../api/backend';
import type { GameSummary, Screen } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useRefresh } from '../lib/hooks';
import { conditionalsAddress } from '../ui/addresses';
import { LinkButton } from '../ui/controls';
import { count, dayLabel, durationLabel } from '../ui/words';
import type { Live } from './live';
import { isCorrespondence, isOwnTurn, ownColor, playerName } from './players';

const LONGEST = Number.MAX_SAFE_INTEGER;

/** What holds a game up, or waits beside it: a first turn, a vacation, and the player's other games. */
export function Waiting({ screen, live }: { screen: Screen; live: Live }): VNode {
  const { first_turn_ms, players, side } = screen.game;
  const account = useAccount();
  const vacation = players[side].vacation_ms;
  const who = isOwnTurn(screen) ? 'You' : playerName(screen, side);
  return (
    <>
      {screen.fair_start && screen.game.turns.length < 2 && !screen.game.ending && (
        <p class="waiting">A fair start: {screen.fair_start}</p>
      )}
      {vacation !== null && (
        <p class="waiting">
          <bdi>{who}</bdi> {isOwnTurn(screen) ? 'are' : 'is'} on vacation until{' '}
          {dayLabel(Date.now() + vacation)}.
        </p>
      )}
      {first_turn_ms !== null && vacation === null && (
        <FirstTurn who={who} own={isOwnTurn(screen)} left={first_turn_ms} live={live} />
      )}
      {screen.seat && screen.game.tournament && screen.game.ending && !isCorrespondence(screen) && (
        <p class="waiting">
          {screen.game.ending.reason === 'forfeit' && screen.game.ending.winner !== ownColor(screen)
            ? 'See the tournament for whether you are still being paired.'
            : 'If you have another game, you are taken to it as it begins.'}
        </p>
      )}
      {screen.seat && screen.game.ending && (players.white.adaptive || players.black.adaptive) && (
        <NextStrength revision={screen.game.revision} />
      )}
      {screen.seat && isCorrespondence(screen) && !isOwnTurn(screen) && <NextGame screen={screen} />}
      {screen.seat && screen.allowed.includes('conditionals') && (
        <LinesSet screen={screen} token={screen.seat.token} />
      )}
      {!screen.seat && account === null && players[side].account && screen.game.status === 'playing' && (
        <p class="waiting">
          Is this your game? <a href={entrance('sign-in')}>Sign in</a> to play.
        </p>
      )}
    </>
  );
}

function NextStrength({ revision }: { revision: number }): VNode {
  const elo = useAnswer(String(revision), () => backend.adaptiveElo()).last;
  return <p class="waiting">The engine adapts: its next game is at Elo {elo ?? '…'}.</p>;
}

function LinesSet({ screen, token }: { screen: Screen; token: string }): VNode | null {
  const { id, revision } = screen.game;
  const lines = useAnswer(String(revision), async () => backend.hosting?.conditionals(id, token)).value
    ?.lines;
  if (!lines?.length) return null;
  return (
    <p class="waiting">
      You have set{' '}
      <a href={conditionalsAddress(id, ownColor(screen))}>{count(lines.length, 'conditional line')}</a>.
    </p>
  );
}

function FirstTurn({ who, own, left, live }: { who: string; own: boolean; left: number; live: Live }): VNode {
  useRefresh(1000);
  return (
    <p class="waiting" role="timer">
      <bdi>{who}</bdi> {own ? 'have' : 'has'}{' '}
      {durationLabel(left - ((live.lostAt ?? performance.now()) - live.at))} for a first turn.
    </p>
  );
}

function NextGame({ screen: { game } }: { screen: Screen }): VNode | null {
  const listed = useAnswer(String(game.revision), () => backend.listGames({ limit: 200 })).last?.games ?? [];
  const waiting = listed.filter(
    ({ id, kind, your_turn }) => your_turn && kind === 'friend' && id !== game.id,
  );
  const left = ({ time_left }: GameSummary): number => time_left ?? LONGEST;
  const [next] = waiting.sort((one, other) => left(one) - left(other) || one.updated - other.updated);
  if (!next) return null;
  return (
    <div class="offer">
      <p>Your turn in {count(waiting.length, 'other game')}</p>
      <LinkButton kind="primary" to={`/game/${next.id}`} label="Next game" />
    </div>
  );
}
