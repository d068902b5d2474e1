import type { VNode } from 'preact';
import type { GameSummary } from '../api/types';
import { MiniBoard } from '../board/Piece';
import { classes } from '../lib/classes';
import { capital, count, opposite, resultLabel, timeAgo, variantLabel } from '../lib/words';

function titleOf(game: GameSummary): string {
  const { kind, color, white, black } = game;
  if (color && kind !== 'self') return `${capital(color)} against ${game[opposite(color)] || 'a friend'}`;
  if (kind === 'self' && !white && !black) return 'Two at one screen';
  return `${white || 'White'} – ${black || 'Black'}`;
}

function stateOf({ status, your_turn, result, color, kind }: GameSummary): [words: string, tone?: string] {
  if (your_turn) return ['Your turn', 'yours'];
  if (status === 'waiting') return ['Invitation open'];
  if (status === 'playing') return ['Their turn'];
  if (result === '*') return [kind === 'record' ? 'Unfinished' : 'Aborted'];
  if (result === '1/2-1/2') return ['Drawn'];
  if (!color) return [resultLabel(result)];
  return (result === '1-0') === (color === 'white') ? ['Won', 'won'] : ['Lost', 'lost'];
}

export function GameRow({ game }: { game: GameSummary }): VNode {
  const [state, tone] = stateOf(game);
  return (
    <li class="card tile">
      <MiniBoard fen={game.fen} orientation={game.color ?? 'white'} />
      <div>
        <a href={game.kind === 'record' ? `/analysis?game=${game.id}` : `/game/${game.id}`}>
          {titleOf(game)}
        </a>
        <p>
          {variantLabel(game.variant)} · {count(game.plies, 'turn')}
        </p>
        <p>
          <span class={classes('badge', tone)}>{state}</span> {timeAgo(game.updated)}
        </p>
      </div>
    </li>
  );
}
