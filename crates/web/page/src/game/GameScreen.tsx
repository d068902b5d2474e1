import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { backend } from '../api/backend';
import { navigate, useAddress } from '../lib/router';
import { Loading } from '../ui/Blank';
import { showError, showToast } from '../ui/notices';
import { NotFound } from '../ui/Problems';
import { Invitation } from './Invitation';
import { useLive } from './live';
import { StartedGame } from './StartedGame';
import { useNews } from './useNews';

export function GameScreen({ id }: { id: string }): VNode {
  const live = useLive(id);
  const { screen } = live;
  const seat = screen?.seat ? backend.seat(id, screen.seat.token) : undefined;
  usePrivateLink(id);
  useNews(live);

  const whyGone = backend.hosting
    ? 'The link may be cut short, or the game was deleted.'
    : 'A game stays in the browser where it is played. If this is a friend’s, ask for the link under “Send link”.';
  if (live.gone) return <NotFound title="No such game" text={whyGone} />;
  const last = screen?.frames.at(-1);
  if (!screen || !last) return <Loading />;
  if (screen.game.status === 'waiting' && backend.hosting)
    return <Invitation hosting={backend.hosting} screen={screen} seat={seat} />;
  return <StartedGame live={live} screen={screen} last={last} seat={seat} />;
}

/** Takes the seat that the address carries, and takes its token out of the address and the history. */
function usePrivateLink(id: string): void {
  const token = new URLSearchParams(useAddress().hash.slice(1)).get('seat');
  useLayoutEffect(() => {
    if (!token) return;
    navigate(`/game/${id}`, { replace: true });
    backend.hosting
      ?.claim(id, token)
      .then(() => showToast('Your seat is now on this device too.'), showError);
  }, [id, token]);
}
