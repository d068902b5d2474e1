import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { PositionView, TurnEnd } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { KeepingNote } from '../backup/KeepingNote';
import { Board } from '../board/Board';
import { useSettled } from '../lib/hooks';
import { navigate, useAddress, useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import type { Words } from '../turn/Prompt';
import { TurnBoard } from '../turn/TurnBoard';
import { Icon } from '../ui/Icon';
import { showError } from '../ui/notices';
import { splitVariant, VARIANTS } from '../ui/words';
import { gameForm, type GameForm, newGame, variantOf } from './form';
import { NewGameForm } from './NewGameForm';
import { FAIR } from '../ui/starts';

const TYPING_MS = 350;
// What is shown while the rules are still on their way.
const USUAL_STARTS = ['standard', 'balanced', FAIR.value];
const USUAL_BOARD = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
const EMPTY_BOARD = '8/8/8/8/8/8/8/8';

/** Why the game cannot begin with a turn on the board, if it cannot. */
function whyNotOnBoard(
  { opponent, color, variant }: GameForm,
  { frame }: PositionView,
  ownPosition: boolean,
): Words | undefined {
  if (variant.endsWith('960') && !ownPosition) {
    return {
      title: 'A shuffled start',
      text: 'The back ranks are drawn when the game begins.',
      sign: 'flip',
    };
  }
  if (variant === FAIR.value && !ownPosition)
    return {
      title: 'A fair start',
      text: 'The first two moves are drawn when the game begins.',
      sign: 'flip',
    };
  if (opponent === 'friend' && backend.post)
    return { title: 'Play by post', text: 'After each turn you send your friend a link.', sign: 'link' };
  if (opponent === 'friend')
    return { title: 'Play by link', text: 'Your friend needs no account.', sign: 'link' };
  if (opponent === 'self' || color === frame.side) return undefined;
  return color === 'random'
    ? { title: 'Either colour', text: 'Yours is drawn when the game begins.', sign: 'flip' }
    : { title: 'The engine moves first', text: 'Start the game when you are ready.', sign: 'engine' };
}

/** The new-game form beside its starting position. `/?variant=V&fen=F` fills those in. */
export function Home(): VNode {
  useTitle('Play');
  const query = useAddress().searchParams;
  const form = useStore(gameForm);
  const [typedFen, setTypedFen] = useState(query.get('fen') ?? '');
  const [busy, setBusy] = useState(false);

  const linkedVariant = query.get('variant');
  useLayoutEffect(() => {
    const { base, enPassant } = splitVariant(linkedVariant ?? '');
    if (VARIANTS.some(({ value }) => value === base)) gameForm.change({ variant: base, enPassant });
  }, [linkedVariant]);

  const variant = variantOf(form);
  const fen = useSettled(typedFen.trim(), TYPING_MS);
  const answer = useAnswer(`${variant} ${fen}`, () => fetchPosition({ variant, fen: fen || null }));
  const view = answer.last;
  const ending = answer.value?.ending;

  const start = async (first?: TurnEnd): Promise<void> => {
    setBusy(true);
    try {
      const { id, token } = await backend.createGame(newGame(form, typedFen.trim()));
      if (first) await backend.seat(id, token).play({ ply: 0, turn: first.turn });
      navigate(`/game/${id}`);
    } finally {
      setBusy(false);
    }
  };

  const refused = answer.error
    ? ({ title: 'That position cannot be played', sign: 'warning' } as const)
    : undefined;
  const idle = refused ?? (view && whyNotOnBoard(form, view, fen !== ''));
  const orientation = form.color === 'black' && form.opponent !== 'self' ? 'black' : 'white';
  return (
    <div class="board-screen home">
      <div class="column intro">
        <h1>
          Make your move. <em>Then push their pawn.</em>
        </h1>
        <p>
          Chess in which every turn drags an enemy pawn a square toward you.{' '}
          <a href="/learn">Learn it on the board.</a>
        </p>
        <Unfinished />
        <KeepingNote />
      </div>
      <NewGameForm
        fen={typedFen}
        fenError={
          fen ? (answer.error ?? (ending ? `This game is over. ${ending.text}` : undefined)) : undefined
        }
        skipsPush={answer.value?.moves.some(({ skipped }) => skipped?.reason === 'balanced-rule')}
        busy={busy}
        onFen={setTypedFen}
        onStart={() => void start().catch(showError)}
      />
      {view ? (
        <TurnBoard
          variant={view.variant}
          frame={view.frame}
          orientation={orientation}
          plays={idle || !answer.value ? undefined : view.frame.side}
          idle={idle}
          note="A turn played here starts the game."
          onTurn={start}
        />
      ) : (
        <div class="turn-board">
          <Board
            fen={!fen && USUAL_STARTS.includes(form.variant) ? USUAL_BOARD : EMPTY_BOARD}
            orientation={orientation}
          />
          {answer.error && !fen && <p class="error">{answer.error}</p>}
        </div>
      )}
    </div>
  );
}

/** A way back to the games that wait for the visitor. */
function Unfinished(): VNode | null {
  const games = useAnswer('games', () => backend.listGames({ limit: 10 })).value?.games.filter(
    game => game.your_turn || (game.kind === 'self' && game.status === 'playing'),
  );
  if (!games?.[0]) return null;
  return (
    <a class="unfinished" href={games.length === 1 ? `/game/${games[0].id}` : '/games'}>
      <Icon name="clock" />
      {games.length === 1 ? 'Go on with your game' : 'Go on with your games'}
      <Icon name="next" />
    </a>
  );
}
