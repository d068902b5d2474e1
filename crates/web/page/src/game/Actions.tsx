import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SeatApi } from '../api/games';
import type { Action, Offer, Screen } from '../api/types';
import { capital, opposite } from '../lib/words';
import { showError } from '../shell/notices';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Icon, type IconName } from '../ui/Icon';
import { ownColor, playerName } from './players';
import { OFFER_WORDS, OFFERS } from './useNews';

interface Props {
  screen: Screen;
  seat?: SeatApi;
  onHint: (seat: SeatApi) => Promise<void>;
}

/** What can be done besides playing a turn. The server says which of them are open. */
export function Actions({ screen, seat, onHint }: Props): VNode {
  const { game, allowed } = screen;
  const [busy, setBusy] = useState<Action>();
  const [confirming, setConfirming] = useState<'resign' | 'draw'>();

  const act = (action: Action, work: (seat: SeatApi) => Promise<unknown>) => (): void => {
    if (!seat || busy === action) return;
    setBusy(action);
    setConfirming(undefined);
    work(seat)
      .catch(showError)
      .finally(() => setBusy(undefined));
  };
  const offer = (what: Offer): (() => void) => act(what, api => api.offer(what));
  const tool = (action: Action, icon: IconName, label: string, onClick: () => void): VNode => {
    const open = allowed.includes(action) && !OFFERS.some(what => what === action && game.offers[what]);
    return (
      <button type="button" aria-disabled={!open} onClick={open ? onClick : undefined}>
        {busy === action ? <span class="spinner" /> : <Icon name={icon} />}
        {label}
      </button>
    );
  };

  const own = ownColor(screen);
  const standing = own ? OFFERS.filter(what => game.offers[what] && !game.rematch) : [];
  return (
    <div class="actions">
      <div role="status">
        {own &&
          standing.map(what => (
            <div class="offer" key={what}>
              {game.offers[what] === own ? (
                <p>{capital(what)} offered</p>
              ) : (
                <p>
                  <bdi>{playerName(screen, opposite(own))}</bdi> {OFFER_WORDS[what]}
                </p>
              )}
              {game.offers[what] !== own && (
                <Button kind="primary" onClick={offer(what)}>
                  Accept
                </Button>
              )}
              <Button onClick={act(what, api => api.drop(what))}>
                {game.offers[what] === own ? 'Withdraw' : 'Decline'}
              </Button>
            </div>
          ))}
      </div>
      {game.status === 'over' && (
        <Afterwards
          screen={screen}
          onRematch={allowed.includes('rematch') && !standing.length ? offer('rematch') : undefined}
        />
      )}
      {game.status === 'playing' && seat && (
        <div class="card tools">
          {tool('takeback', 'undo', 'Take back', offer('takeback'))}
          {game.opponent !== 'friend' && tool('hint', 'hint', 'Hint', act('hint', onHint))}
          {game.opponent !== 'engine' &&
            tool('draw', 'draw', 'Draw', own ? offer('draw') : () => setConfirming('draw'))}
          {allowed.includes('abort') && game.opponent === 'friend'
            ? tool(
                'abort',
                'close',
                'Abort',
                act('abort', api => api.abort()),
              )
            : tool('resign', 'flag', 'Resign', () => setConfirming('resign'))}
        </div>
      )}
      {confirming && game.status === 'playing' && (
        <Dialog
          title={
            confirming === 'draw'
              ? 'Agree to a draw?'
              : own
                ? 'Resign this game?'
                : `Resign for ${capital(game.side)}?`
          }
          onClose={() => setConfirming(undefined)}
        >
          <div class="row">
            <Button onClick={() => setConfirming(undefined)}>Play on</Button>
            <Button
              kind="danger"
              onClick={confirming === 'draw' ? offer('draw') : act('resign', api => api.resign())}
            >
              {capital(confirming)}
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Afterwards({
  screen: { game, frames },
  onRematch,
}: {
  screen: Screen;
  onRematch?: () => void;
}): VNode {
  return (
    <div class="row afterwards">
      {game.rematch ? (
        <a class="button primary" href={`/game/${game.rematch}`}>
          To the rematch
        </a>
      ) : (
        onRematch && (
          <Button kind="primary" onClick={onRematch}>
            Rematch
          </Button>
        )
      )}
      {frames.length > 1 && (
        <a class="button" href={`/analysis?game=${game.id}`}>
          Analyse
        </a>
      )}
      <a class="button" href="/">
        New game
      </a>
    </div>
  );
}
