import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RunningBoard, Tournament } from '../api/types';
import { MiniBoard } from '../board/Piece';
import { classes } from '../lib/classes';
import { sideToMove } from '../lib/fen';
import { Button } from '../ui/controls';

/** A round robin by days can have a thousand. */
const AT_FIRST = 64;

interface Props {
  tournament: Tournament;
  boards: RunningBoard[];
  me?: string;
}

/** The games in play, the visitor's own first. */
export function Boards({ tournament, boards, me }: Props): VNode | null {
  const [most, setMost] = useState(AT_FIRST);
  const fens = new Map(boards.map(({ id, fen }) => [id, fen]));
  const running = tournament.games.flatMap(({ id, white, black }) => {
    const fen = fens.get(id ?? '');
    return id && fen ? { id, white, black, fen, isOwn: white === me || black === me } : [];
  });
  if (!running.length) return null;
  running.sort((one, other) => Number(other.isOwn) - Number(one.isOwn));
  return (
    <section>
      <h2>In play</h2>
      <ul class="boards">
        {running.slice(0, most).map(({ id, white, black, fen, isOwn }) => {
          const [toMove, isFlipped] = [sideToMove(fen) === 'white' ? white : black, black === me];
          const name = (name: string): VNode => (
            <bdi class={classes('clipped', name === toMove && 'to-move')}>{name}</bdi>
          );
          return (
            <li key={id}>
              <a
                class={classes('card', isOwn && 'own')}
                href={`/game/${id}`}
                aria-label={`${white} – ${black}, ${toMove} to move`}
              >
                {name(isFlipped ? white : black)}
                <MiniBoard fen={fen} orientation={isFlipped ? 'black' : 'white'} />
                {name(isFlipped ? black : white)}
              </a>
            </li>
          );
        })}
      </ul>
      {running.length > most && <Button onClick={() => setMost(2 * most)}>Show more</Button>}
    </section>
  );
}
