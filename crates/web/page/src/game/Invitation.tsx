import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { HostingApi, SeatApi } from '../api/backend';
import type { Screen } from '../api/types';
import { MiniBoard } from '../board/Piece';
import { navigate, useTitle } from '../lib/router';
import { NameField } from '../settings/NameField';
import { CAN_NOTIFY, notificationsOn, turnOnNotifications } from '../settings/notifications';
import { settings, useSettings } from '../settings/settings';
import { Button } from '../ui/controls';
import { showError } from '../ui/notices';
import { capital, controlLabel, opposite } from '../ui/words';
import { kindLabel } from '../ui/starts';
import { SharedLink } from './SharedLink';

/** A game with an empty seat, as its host or a guest sees it. */
export function Invitation({
  hosting,
  screen,
  seat,
}: {
  hosting: HostingApi;
  screen: Screen;
  seat?: SeatApi;
}): VNode {
  const { game } = screen;
  const host = game.players.white.seated ? 'white' : 'black';
  const color = seat ? host : opposite(host);
  const [joining, setJoining] = useState(false);
  useTitle(seat ? 'Waiting for your friend' : 'An invitation');
  useSettings();
  // The game that takes its place starts from the top, where the clocks are.
  useLayoutEffect(() => () => scrollTo(0, 0), []);

  const terms = (
    <ul class="row" aria-label="Terms">
      <li class="badge">You play {capital(color)}</li>
      <li class="badge">{kindLabel(screen)}</li>
      <li class="badge">{controlLabel(game.clock?.control)}</li>
    </ul>
  );

  if (seat) {
    return (
      <div class="page invitation card stack">
        <h1>Send this link to a friend</h1>
        {terms}
        <SharedLink label="Link" fetchLink={() => hosting.invitation(game.id)} />
        <p class="row">
          <span class="spinner" /> The game starts when they join.
        </p>
        <div class="row">
          {CAN_NOTIFY && !notificationsOn() && (
            <Button icon="bell" onClick={() => void turnOnNotifications()}>
              Notify me
            </Button>
          )}
          <Button onClick={() => void seat.abort().then(() => navigate('/'), showError)}>
            Cancel the game
          </Button>
        </div>
      </div>
    );
  }

  const join = (event: Event): void => {
    event.preventDefault();
    setJoining(true);
    hosting.join(game.id, { name: settings.get().name.trim() || null }).catch((error: unknown) => {
      showError(error);
      setJoining(false);
    });
  };
  return (
    <form class="page invitation card stack" onSubmit={join}>
      <h1>
        <bdi>{game.players[host].name ?? 'A friend'}</bdi> invites you to a game
      </h1>
      {terms}
      <MiniBoard fen={game.start_fen} orientation={color} />
      {screen.fair_start && <p class="note">So that neither is ahead, it begins after {screen.fair_start}</p>}
      <p>
        It is chess, but after each move you push one of your opponent’s pawns a square toward you.{' '}
        <a href="/learn">Learn how.</a>
      </p>
      <NameField />
      <Button kind="primary" disabled={joining}>
        Join the game
      </Button>
    </form>
  );
}
