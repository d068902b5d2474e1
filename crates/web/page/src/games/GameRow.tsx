import type { VNode } from 'preact';
import type { GameSummary } from '../api/types';
import { MiniBoard } from '../board/Piece';
import { classes } from '../lib/classes';
import { dateLabel } from '../lib/tags';
import { analysisAddress } from '../ui/addresses';
import { capital, count, timeLeftLabel, opposite, resultLabel, timeAgo, variantLabel } from '../ui/words';
import { GameActions } from './GameActions';

function titleOf(game: GameSummary): string {
  const { kind, color, white, black } = game;
  if (color && kind !== 'self') return `${capital(color)} against ${game[opposite(color)] || 'a friend'}`;
  if (kind === 'self' && !white && !black) return 'Two at one screen';
  return `${white || 'White'} – ${black || 'Black'}`;
}

function stateOf({ status, your_turn, result, color, kind }: GameSummary): [words: string, tone?: string] {
  if (your_turn) return ['Your turn', 'yours'];
  if (status === 'waiting') return ['Invitation open'];
  if (status === 'playing') return [kind === 'self' ? 'In play' : 'Their turn'];
  if (result === '*') return [kind === 'record' ? 'Unfinished' : 'Aborted'];
  if (result === '1/2-1/2') return ['Drawn'];
  if (!color || result === '0-0') return [resultLabel(result)];
  return (result === '1-0') === (color === 'white') ? ['Won', 'won'] : ['Lost', 'lost'];
}

export function GameRow({ game, onChange }: { game: GameSummary; onChange: () => void }): VNode {
  const [state, tone] = stateOf(game);
  const left = typeof game.time_left === 'number' && `${timeLeftLabel(game.time_left)} left`;
  const when = left || (game.kind === 'record' && dateLabel(game.date)) || timeAgo(game.updated);
  return (
    <li class="card tile">
      <MiniBoard fen={game.fen} orientation={game.color ?? 'white'} />
      <div>
        <a href={game.kind === 'record' ? analysisAddress(game.id) : `/game/${game.id}`}>{titleOf(game)}</a>
        {game.kind === 'record' && game.event && <p>{game.event}</p>}
        <p>
          {count(game.plies, 'turn')}
          {game.variant !== 'standard' && ` · ${variantLabel(game.variant)}`}
          {game.rated && (game.result === '*' || game.plies > 1) && ' · Rated'}
          {game.published && ' · Published'}
        </p>
        <p>
          <span class={classes('badge', tone)}>{state}</span> {when}
        </p>
      </div>
      <GameActions game={game} title={titleOf(game)} onChange={onChange} />
    </li>
  );
}
