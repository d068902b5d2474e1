import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useAccount } from '../account/membership';
import type { TournamentAction } from '../api/tournaments';
import { SignUpFirst } from '../club/ChallengeButton';
import { wasIntended } from '../club/intent';
import { useRefresh } from '../lib/hooks';
import { Button, LinkButton } from '../ui/controls';
import { showError } from '../ui/notices';
import { count, durationLabel, isLive } from '../ui/words';
import { tournaments } from './api';
import { Confirm } from './Confirm';
import type { Followed } from './useTournament';
import { opponentIn } from './words';

interface Props {
  followed: Followed;
  me?: string;
  onChange: () => void;
}

function Bar({ text, children }: { text: ComponentChildren; children?: ComponentChildren }): VNode {
  return (
    <div class="card entry">
      <p role="status">{text}</p>
      {children}
    </div>
  );
}

/** Where the visitor stands in a tournament, and what they can do about it. */
export function Entry(props: Props): VNode | null {
  const { followed, me, onChange } = props;
  const { id, status, standings, invited, open, organiser, most_players, clock } = followed.tournament;
  const [own, account] = [standings.find(({ name }) => name === me), useAccount()];
  const act = (action: TournamentAction) => (): void =>
    void tournaments().act(id, action).catch(showError).finally(onChange);
  useLayoutEffect(() => {
    if (wasIntended(id, me !== undefined)) act('join')();
  });
  const join = (label: string): VNode =>
    me ? (
      <Button kind="primary" onClick={act('join')}>
        {label}
      </Button>
    ) : (
      <SignUpFirst what={id} kind="primary" label={label} />
    );

  if (status === 'over') return null;
  if (status === 'playing') {
    if (own?.state === 'absent')
      return <Bar text="You missed your games, so you are not being paired.">{join('I am back')}</Bar>;
    if (own?.state === 'playing') return <Playing {...props} me={own.name} />;
    return followed.nextAt === undefined || followed.boards.length > 0 ? null : (
      <Bar
        text={
          <>
            Play goes on <Countdown to={followed.nextAt} />.
          </>
        }
      />
    );
  }
  if (own) {
    const advice = isLive(clock)
      ? 'Keep any screen here open, and you are taken to each game.'
      : !account?.push &&
        !account?.mail && (
          <>
            <a href="/account">Turn on reminders</a> to hear when it is your turn.
          </>
        );
    return (
      <Bar
        text={
          <>
            <strong>You are in.</strong> {advice}
          </>
        }
      >
        <Button onClick={act('withdraw')}>Withdraw</Button>
      </Bar>
    );
  }
  if (standings.length >= most_players) return <Bar text="It is full." />;
  if (me && invited.includes(me))
    return (
      <Bar text="You are invited.">
        {join('Join')} <Button onClick={act('withdraw')}>Decline</Button>
      </Bar>
    );
  if (me === organiser) return <Bar text="You can play too.">{join('Join')}</Bar>;
  return <Bar text={open ? 'Anyone may play.' : 'It is by invitation.'}>{(open || !me) && join('Join')}</Bar>;
}

function Playing({ followed: { tournament, nextAt }, me, onChange }: Props & { me: string }): VNode {
  const { id, games, upcoming, byes, round, last_round, system } = tournament;
  const isOwn = ({ white, black }: { white: string; black: string }): boolean => [white, black].includes(me);
  const [running, next] = [games.filter(game => isOwn(game) && game.result === '*'), upcoming.find(isOwn)];
  const [only] = running.length === 1 ? running : [];
  const when = nextAt !== undefined && <Countdown to={nextAt} />;
  const isRoundOver = upcoming.length === 0 && games.every(({ result }) => result !== '*');
  let text: ComponentChildren = 'You have played all your games.';
  if (only)
    text = (
      <>
        You are playing <bdi>{opponentIn(only, me)}</bdi>.
      </>
    );
  else if (running.length) text = `You have ${count(running.length, 'game')} in play.`;
  else if (next)
    text = (
      <>
        Next you have {next.white === me ? 'White' : 'Black'} against <bdi>{opponentIn(next, me)}</bdi>
        {next.round === round && when ? <>, {when}</> : `, in round ${next.round}`}.
      </>
    );
  else if (system === 'swiss' && round < last_round)
    text = <>The next round begins {(isRoundOver && when) || 'when all games have ended'}.</>;
  const hasBye = byes.some(bye => bye.round === round && bye.name === me);
  const hasMore = running.length > 0 || next !== undefined || (system === 'swiss' && round < last_round);
  return (
    <Bar
      text={
        <>
          {hasBye && 'You have the bye. '}
          {text}
        </>
      }
    >
      {only && <LinkButton kind="primary" to={`/game/${String(only.id)}`} label="To your game" />}
      {running.length > 1 && <LinkButton kind="primary" to="/games" label="To your games" />}
      {hasMore && (
        <Confirm
          label="Withdraw"
          question="Withdraw from the tournament?"
          action="Withdraw for good"
          onConfirm={() => tournaments().act(id, 'withdraw').finally(onChange)}
        >
          Your results stand. You resign your games in play, and{' '}
          {system === 'swiss' ? 'are not paired again' : 'forfeit the rest'}.
        </Confirm>
      )}
    </Bar>
  );
}

function Countdown({ to }: { to: number }): VNode {
  useRefresh(1000);
  return <span aria-live="off">in {durationLabel(to - performance.now())}</span>;
}
