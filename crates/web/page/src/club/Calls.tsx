import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { inbox, type Inbox, type OwnGame } from '../account/inbox';
import { useAccount } from '../account/membership';
import type { Challenge } from '../api/types';
import { address, navigate, useAddress } from '../lib/router';
import { useStore } from '../lib/store';
import { notify } from '../settings/notifications';
import { playSound } from '../settings/sound';
import { Button, IconButton, LinkButton } from '../ui/controls';
import { showToast } from '../ui/notices';
import { isLive, opposite } from '../ui/words';
import { accept, accepting, answered, drop, termsLabel } from './challenges';

const opponentOf = ({ game, color }: OwnGame): string => game.players[opposite(color)].name ?? 'your friend';
const isHurried = ({ game }: OwnGame): boolean => isLive(game.clock?.control);
const isShown = ({ game }: OwnGame): boolean => address.get().pathname === `/game/${game.id}`;

/** On any screen, tells of a live game that goes on elsewhere, or of a challenge. */
export function Calls(): VNode | null {
  const [box, name] = [useStore(inbox), useAccount()?.name];
  const { pathname } = useAddress();
  const [dismissed, setDismissed] = useState<string[]>([]);
  useNews(box, name);
  const live = box?.games.filter(isHurried) ?? [];
  if (!box || live.some(isShown)) return null;

  const dismiss = (id: string): VNode => (
    <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, id])} />
  );
  const away = live.find(({ game }) => !dismissed.includes(game.id));
  if (away)
    return (
      <aside key={away.game.id} class="toast lasting call" aria-label="Your game">
        <p>
          Your game is on{' '}
          <small class="clipped">
            Against <bdi>{opponentOf(away)}</bdi>
          </small>
        </p>
        <LinkButton kind="primary" to={`/game/${away.game.id}`} label="Go there" />
        {dismiss(away.game.id)}
      </aside>
    );
  const challenge = box.challenges.find(
    ({ id, to, clock }) => to === name && isLive(clock) && !dismissed.includes(id),
  );
  if (!challenge || pathname === '/club') return null;
  return (
    <aside key={challenge.id} class="toast lasting call" aria-label="Challenge">
      <p>
        <bdi class="clipped">{challenge.from}</bdi>{' '}
        <small>challenges you: {termsLabel(challenge, false)}</small>
      </p>
      <Button kind="primary" onClick={() => void accept(challenge)}>
        Accept
      </Button>
      <IconButton icon="close" label="Decline" onClick={() => void drop(challenge)} />
    </aside>
  );
}

/** Calls the player to a live game that has begun, and tells what else is new. */
function useNews(box: Inbox | undefined, name: string | undefined): void {
  const told = useRef<Inbox>(undefined);
  // A game's beginning is told before its challenge's end, so these wait for that.
  const begun = useRef<OwnGame[]>([]);
  useLayoutEffect(() => {
    const before = told.current;
    told.current = box;
    if (!box) return;
    for (const own of box.games.filter(({ game }) => !before?.games.some(old => old.game.id === game.id))) {
      begun.current.push(own);
      if (isHurried(own) && own.game.first_turn_ms !== null) call(own, box.games);
      else if (before && !isShown(own) && !accepting.get() && own.game.turns.length === 0) tellBegun(own);
    }
    if (before?.challenges === box.challenges) return;
    const games = begun.current.splice(0);
    if (!before) return;
    tellChallenges(before.challenges, box.challenges, games, name);
    const invitation = box.invitations.find(({ id }) => !before.invitations.some(old => old.id === id));
    if (invitation) showToast(`${invitation.from} invites you to a tournament: see the club.`, 'news');
  }, [box, name]);
}

function call(own: OwnGame, games: OwnGame[]): void {
  playSound('start');
  notify('Your game has begun', `You play ${opponentOf(own)}.`, own.game.id);
  if (!games.some(other => isHurried(other) && isShown(other))) navigate(`/game/${own.game.id}`);
}

/** A bot accepts at once, so whoever has challenged it is waiting to play. */
function tellBegun(own: OwnGame): void {
  if (own.game.players[opposite(own.color)].bot && /^\/(club|player)/.test(address.get().pathname))
    navigate(`/game/${own.game.id}`);
  else showToast(`Your game against ${opponentOf(own)} has begun: see My games.`, 'news');
}

function tellChallenges(before: Challenge[], now: Challenge[], begun: OwnGame[], name?: string): void {
  for (const { id, from, to, clock } of now) {
    if (to !== name || before.some(old => old.id === id)) continue;
    playSound('notice');
    notify(`${from} challenges you`, '', id);
    if (!isLive(clock) && address.get().pathname !== '/club')
      showToast(`${from} challenges you: see the club.`, 'news');
  }
  for (const { id, from, to } of before) {
    const isGone = from === name && !answered.has(id) && !now.some(other => other.id === id);
    if (isGone && !begun.some(own => to === null || to === opponentOf(own) || isHurried(own)))
      showToast(`Your challenge to ${to ?? 'anyone'} was not taken up.`, 'news');
  }
}
