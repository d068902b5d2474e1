import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Offer, Screen } from '../api/types';
import { navigate } from '../lib/router';
import { notify } from '../settings/notifications';
import { playSound } from '../settings/sound';
import { announce, showToast } from '../ui/notices';
import { opposite } from '../ui/words';
import type { Live } from './live';
import { isOwnTurn, ownColor, playerName } from './players';

export const OFFER_WORDS: Record<Offer, string> = {
  draw: 'offers a draw',
  takeback: 'asks for a takeback',
  rematch: 'offers a rematch',
};

export const OFFERS = Object.keys(OFFER_WORDS) as Offer[];

/** Tells what has changed in a game: by sound, to a screen reader, and by notification. */
export function useNews({ screen }: Live): void {
  const told = useRef(screen);
  useLayoutEffect(() => {
    const before = told.current;
    told.current = screen;
    if (!before || !screen) return;
    tellTurns(before, screen);
    if (screen.seat) tellPlayer(before, screen);
  }, [screen]);
}

function tellTurns(before: Screen, now: Screen): void {
  for (const { played } of now.frames.slice(before.frames.length)) if (played) announce(played.spoken);
  if (now.frames.length < before.frames.length) announce('Taken back.');

  const { ending } = now.game;
  if (!ending || before.game.ending) return;
  const lost = ending.winner && ownColor(now) === opposite(ending.winner);
  playSound(lost ? 'loss' : ending.winner ? 'win' : 'draw');
}

function tellPlayer(before: Screen, now: Screen): void {
  const { id, status, ending, rematch, offers, opponent } = now.game;
  if (rematch && !before.game.rematch) return navigate(`/game/${rematch}`);
  const color = ownColor(now);
  if (opponent !== 'friend' || !color) return;

  const friend = playerName(now, opposite(color));
  const played = now.frames.length !== before.frames.length;
  if (status === 'playing' && before.game.status === 'waiting') {
    playSound('start');
    announce('The game has begun.');
    notify(isOwnTurn(now) ? 'Your turn' : 'The game has begun', `${friend} has joined.`, id);
  } else if (ending && !before.game.ending) notify(ending.title, ending.text, id);
  else if (played && isOwnTurn(now)) notify('Your turn', now.frames.at(-1)?.played?.spoken ?? '', id);

  for (const offer of OFFERS) {
    const was = before.game.offers[offer];
    if (offers[offer] === opposite(color) && !was) {
      playSound('notice');
      notify(`${friend} ${OFFER_WORDS[offer]}`, '', id);
    } else if (was === color && !offers[offer] && !played && status === before.game.status) {
      const remark = now.letter
        ? 'Withdrawn. If you have sent a link with the offer, your friend can still accept it.'
        : `Your ${offer} offer no longer stands.`;
      showToast(remark, 'news');
    }
  }
}
