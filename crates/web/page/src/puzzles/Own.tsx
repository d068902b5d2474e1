import type { ComponentChildren, VNode } from 'preact';
import { useStore } from '../lib/store';
import { Icon, type IconName } from '../ui/Icon';
import { count } from '../ui/words';
import { daily, streakOf, today } from '../training/days';
import { dueMistakes, nextReturn } from '../training/mistakes';

function Tile({
  icon,
  to,
  title,
  children,
}: {
  icon: IconName;
  to: string;
  title: string;
  children: ComponentChildren;
}): VNode {
  return (
    <li class="card tile own">
      <Icon name={icon} />
      <div>
        <a href={to}>{title}</a>
        <p>{children}</p>
      </div>
    </li>
  );
}

/** The training that is the player's own. */
export function Own(): VNode {
  const days = useStore(daily);
  const [streak, due] = [streakOf(days), dueMistakes().length];
  return (
    <section>
      <h2>For you</h2>
      <ul class="tiles">
        <Tile icon="summit" to="/puzzles/daily" title="Puzzle of the day">
          {days.day === today() ? 'Solved. There is a new one tomorrow.' : 'The same for everyone.'}{' '}
          {streak > 0 && <span class="badge won">{count(streak, 'day')} in a row</span>}
          {days.best > streak && <span class="badge">Best {days.best}</span>}
        </Tile>
        <Tile icon="again" to="/puzzles/mistakes" title="Your mistakes">
          {due ? <span class="badge won">{due} due today</span> : nextReturn()}
        </Tile>
        <Tile icon="graph" to="/puzzles/costs" title="What costs you most">
          Moves or pushes, and in which phase of the game.
        </Tile>
      </ul>
    </section>
  );
}
