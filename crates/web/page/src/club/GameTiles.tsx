import type { VNode } from 'preact';
import type { Color, ListedGame } from '../api/types';
import { MiniBoard } from '../board/Piece';
import { classes } from '../lib/classes';
import { changeLabel, controlLabel, resultLabel, timeAgo, variantLabel } from '../ui/words';

/** With `of`, each is shown from that player's side. */
export function GameTiles({ games, of }: { games: ListedGame[]; of?: string }): VNode {
  return (
    <ul class="tiles">
      {games.map(game => (
        <Tile
          key={game.id}
          game={game}
          color={(['white', 'black'] as const).find(side => game.players[side].account === of)}
        />
      ))}
    </ul>
  );
}

function stateOf(result: string, color?: Color): [words: string, tone?: string] {
  if (result === '*') return ['In play', 'yours'];
  if (!color || result === '0-0') return [resultLabel(result)];
  if (result === '1/2-1/2') return ['Drawn'];
  return (result === '1-0') === (color === 'white') ? ['Won', 'won'] : ['Lost', 'lost'];
}

function Tile({ game, color }: { game: ListedGame; color?: Color }): VNode {
  const { id, players, clock, rated, variant, result, fen, time } = game;
  const [state, tone] = stateOf(result, color);
  const change = color && players[color].rating_change;
  const counts = result === '*' || (players.white.rating_change ?? players.black.rating_change) !== null;
  const name = (side: Color): VNode => <bdi>{players[side].name}</bdi>;
  return (
    <li class="card tile">
      <MiniBoard fen={fen} orientation={color ?? 'white'} />
      <div>
        <a href={`/game/${id}`}>
          {name('white')} – {name('black')}
        </a>
        <p>
          {controlLabel(clock)} · {!rated ? 'Casual' : counts ? 'Rated' : 'Not rated'}
          {variant !== 'standard' && ` · ${variantLabel(variant)}`}
        </p>
        <p>
          <span class={classes('badge', tone)}>
            {state} {typeof change === 'number' && changeLabel(change)}
          </span>{' '}
          {timeAgo(time)}
        </p>
      </div>
    </li>
  );
}
