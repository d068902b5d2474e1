import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PostApi } from '../api/backend';
import type { Receipt, Screen } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { MiniBoard } from '../board/Piece';
import { queryOf } from '../lib/query';
import { kindLabel } from '../ui/starts';
import { navigate, useTitle } from '../lib/router';
import { NameField } from '../settings/NameField';
import { settings } from '../settings/settings';
import { Blank, Loading } from '../ui/Blank';
import { Button, LinkButton } from '../ui/controls';
import { showError, showToast } from '../ui/notices';
import { Unopened } from '../ui/Problems';
import { capital, count, opposite } from '../ui/words';

/** A friend's link, which holds a whole game. Nothing is stored of a new one until the visitor joins it. */
export function LetterScreen({ post, text }: { post: PostApi; text: string }): VNode {
  // A messenger may take the end of a sentence for a part of the link.
  const letter = text.replace(/[^0-9a-z].*/i, '');
  const { value: opened, error } = useAnswer(letter, () => post.receive(letter));
  const [joined, setJoined] = useState<Receipt>();
  const [joining, setJoining] = useState(false);
  const receipt = joined ?? opened;

  if (error) return <Unopened what="link" cause={error} instead={['My games', '/games']} />;
  if (!receipt) return <Loading />;
  if (receipt.fit === 'conflicts') return <Conflict {...receipt} />;
  if (receipt.fit !== 'new' || joined) return <ToGame {...receipt} />;
  const join = (isSender: boolean): void => {
    setJoining(true);
    post
      .receive(letter, { name: settings.get().name, is_sender: isSender })
      .then(setJoined, showError)
      .finally(() => setJoining(false));
  };
  return <NewGame screen={receipt.screen} busy={joining} onJoin={join} />;
}

function ToGame({ screen: { game }, remark }: Receipt): VNode {
  useLayoutEffect(() => {
    if (remark) showToast(remark, 'news');
    navigate(`/game/${game.id}`, { replace: true });
  }, [game.id, remark]);
  return <Loading />;
}

function Conflict({ screen: { game, seat }, remark }: Receipt): VNode {
  const title = 'This link does not continue your game';
  useTitle(title);
  const line = {
    variant: game.variant,
    fen: game.start_fen,
    turns: game.turns.join(' '),
    color: seat?.colors[0],
  };
  return (
    <Blank title={title}>
      <p>{remark} Nothing has been changed.</p>
      <p>To go on from the link instead, delete the game in My games, and open the link again.</p>
      <div class="row">
        <LinkButton kind="primary" to={`/game/${game.id}`} label="Your game" />
        <LinkButton to={`/analysis?${queryOf(line)}`} label="See the link’s game" />
      </div>
    </Blank>
  );
}

function NewGame({
  screen,
  busy,
  onJoin,
}: {
  screen: Screen;
  busy: boolean;
  onJoin: (isSender: boolean) => void;
}): VNode {
  const { game, seat } = screen;
  const color = seat?.colors[0] ?? 'white';
  const hasBegun = game.turns.length > 1 || game.status === 'over';
  useTitle('A game by post');
  return (
    <form
      class="page invitation card stack"
      onSubmit={event => {
        event.preventDefault();
        onJoin(false);
      }}
    >
      <h1>
        <bdi>{game.players[opposite(color)].name ?? 'A friend'}</bdi>{' '}
        {hasBegun ? 'sends you a game' : 'invites you to a game'}
      </h1>
      <ul class="row" aria-label="Terms">
        <li class="badge">You play {capital(color)}</li>
        <li class="badge">{kindLabel(screen)}</li>
        <li class="badge">
          {game.ending?.title ?? (hasBegun ? count(game.turns.length, 'turn') : 'By post')}
        </li>
      </ul>
      <MiniBoard fen={game.fen} orientation={color} />
      {hasBegun ? (
        <p>This browser has not seen it before, but the link holds all of it.</p>
      ) : (
        <p>
          It is chess, but after each move you push one of your opponent’s pawns a square toward you.{' '}
          <a href="/learn">Learn how.</a> After each turn you send back a link.
        </p>
      )}
      {!game.players[color].name && <NameField />}
      <Button kind="primary" disabled={busy}>
        {hasBegun ? 'Open the game' : 'Join the game'}
      </Button>
      <Button kind="quiet" disabled={busy} onClick={() => onJoin(true)}>
        I sent this link: I play {capital(opposite(color))}
      </Button>
    </form>
  );
}
