import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { SeatApi } from '../api/backend';
import type { Action, Offer, Screen } from '../api/types';
import { SendLetter } from '../post/SendLetter';
import type { HalfTurn } from '../turn/halfTurn';
import { analysisAddress, reviewAddress, tournamentAddress } from '../ui/addresses';
import { Button, LinkButton, ToolButton } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import type { IconName } from '../ui/Icon';
import { showError } from '../ui/notices';
import { capital, opposite } from '../ui/words';
import { ownColor, playerName } from './players';
import { OFFER_WORDS, OFFERS } from './useNews';

type ButtonAction = Offer | 'resign' | 'abort' | 'hint';

interface Props {
  screen: Screen;
  seat?: SeatApi;
  half?: HalfTurn;
  /** Shown above the tools. */
  children: ComponentChildren;
  onHint: (seat: SeatApi) => Promise<void>;
}

interface PartProps {
  screen: Screen;
  /** Whether the game allows it now, and it is not on offer already. */
  can: (action: ButtonAction) => boolean;
  perform: (action: ButtonAction) => void;
}

/** What can be done besides playing a turn. */
export function Actions({ screen, seat, half, onHint, children }: Props): VNode {
  const { game, allowed } = screen;
  const [busy, setBusy] = useState<Action>();
  const answering = useRef(new Set<Offer>());
  const own = ownColor(screen);
  const standing = OFFERS.filter(offer => game.offers[offer]);

  const send = (api: SeatApi, action: ButtonAction): Promise<unknown> => {
    if (action === 'hint') return onHint(api);
    return action === 'resign' || action === 'abort' ? api[action]() : api.offer(action, game.revision);
  };
  const perform = (action: ButtonAction): void => {
    if (action === 'takeback' && half) return half.undo();
    if (!seat || busy === action) return;
    setBusy(action);
    send(seat, action)
      .catch(showError)
      .finally(() => setBusy(undefined));
  };
  const can = (action: ButtonAction): boolean =>
    (action === 'takeback' && half !== undefined) ||
    (allowed.includes(action) && !standing.some(offer => offer === action));
  const answer = (how: 'accept' | 'drop', offer: Offer) => (): void => {
    const id = game.offer_ids[offer];
    if (id === null || !seat || answering.current.has(offer)) return;
    answering.current.add(offer);
    seat[how](offer, id)
      .catch(showError)
      .finally(() => answering.current.delete(offer));
  };

  const offerBar = (offer: Offer, from: string | undefined): VNode => (
    <div class="offer" key={`${offer} ${game.offer_ids[offer]}`}>
      <p>
        {from ? (
          <>
            <bdi>{from}</bdi> {OFFER_WORDS[offer]}
          </>
        ) : (
          `${capital(offer)} offered`
        )}
      </p>
      {from && (
        <Button kind="primary" onClick={answer('accept', offer)}>
          Accept
        </Button>
      )}
      <Button onClick={answer('drop', offer)}>{from ? 'Decline' : 'Withdraw'}</Button>
    </div>
  );

  const part = { screen, can, perform };
  return (
    <div class="actions">
      <div role="status">
        {screen.letter && <SendLetter letter={screen.letter} isOver={game.status === 'over'} />}
        {own &&
          standing.map(offer =>
            offerBar(offer, game.offers[offer] === own ? undefined : playerName(screen, opposite(own))),
          )}
      </div>
      {children}
      {game.status === 'over' ? (
        <Afterwards {...part} />
      ) : (
        seat && <Tools {...part} busy={busy} half={half} />
      )}
    </div>
  );
}

function Tools({ screen, can, perform, busy, half }: PartProps & { busy?: Action; half?: HalfTurn }): VNode {
  const { opponent, side, turns } = screen.game;
  const [asked, setAsked] = useState<ButtonAction>();
  // Whatever ends the game at one click asks first.
  const questions: Partial<Record<ButtonAction, string>> =
    opponent === 'self'
      ? { resign: `Resign for ${capital(side)}?`, draw: 'Agree to a draw?' }
      : { resign: 'Resign this game?' };
  const takenBack = half?.move?.written ?? half?.choice?.written ?? turns.length;
  const close = (): void => setAsked(undefined);

  const tool = (action: ButtonAction, icon: IconName, label: string): VNode => (
    <ToolButton
      icon={icon}
      label={label}
      meaning={action === 'takeback' ? takenBack : action}
      disabled={!can(action)}
      busy={busy === action}
      onClick={() => (questions[action] ? setAsked(action) : perform(action))}
    />
  );

  return (
    <div class="card tools">
      {!screen.game.rated && !screen.game.tournament && tool('takeback', 'undo', 'Take back')}
      {opponent !== 'friend' && tool('hint', 'hint', 'Hint')}
      {opponent !== 'engine' && tool('draw', 'draw', 'Draw')}
      {opponent === 'friend' && can('abort')
        ? tool('abort', 'close', 'Abort')
        : tool('resign', 'flag', 'Resign')}
      {asked && (
        <Dialog title={questions[asked] ?? ''} onClose={close}>
          <div class="row">
            <Button onClick={close}>Play on</Button>
            <Button
              kind="danger"
              onClick={() => {
                close();
                perform(asked);
              }}
            >
              {capital(asked)}
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Afterwards({ screen, can, perform }: PartProps): VNode {
  const { id, rematch, turns, tournament } = screen.game;
  return (
    <div class="row afterwards">
      {tournament && (
        <LinkButton kind="primary" to={tournamentAddress(tournament.id)} label="To the tournament" />
      )}
      {rematch && <LinkButton kind="primary" to={`/game/${rematch}`} label="To the rematch" />}
      {can('rematch') && !rematch && (
        <Button kind="primary" onClick={() => perform('rematch')}>
          Rematch
        </Button>
      )}
      {screen.seat && turns.length > 1 && (
        <span class="to-review">
          <LinkButton icon="graph" to={reviewAddress(id, ownColor(screen))} label="Review" />
        </span>
      )}
      {can('takeback') && <Button onClick={() => perform('takeback')}>Take back</Button>}
      {turns.length > 0 && <LinkButton to={analysisAddress(id, ownColor(screen))} label="Analyse" />}
      {!tournament && <LinkButton to={screen.game.rated ? '/club' : '/'} label="New game" />}
    </div>
  );
}
