import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { StudiedLine } from '../api/types';
import type { Arrow } from '../board/Board';
import { classes } from '../lib/classes';
import { remember } from '../lib/remember';
import { useStore } from '../lib/store';
import type { Pending } from '../turn/TurnBoard';
import { Icon } from '../ui/Icon';
import { Explorer } from './Explorer';
import { SolvePanel } from './SolvePanel';
import type { Node } from './tree';

/** What a tool knows of the board, and what it may do to it. */
export interface ToolProps {
  /** The way to the position on the board. */
  line: StudiedLine;
  node: Node;
  /** The move that is made on the board and awaits its push. */
  pending?: Pending;
  /** Plays a line in coordinate form, from the game's first position. */
  onPlay: (turns: readonly string[]) => void;
  /** Shows these in place of the engine's arrows, until it is called with none or the position changes. */
  onArrows: (arrows?: readonly Arrow[]) => void;
}

const TOOLS = [
  { name: 'Book', icon: 'book', Panel: Explorer },
  { name: 'Solve', icon: 'summit', Panel: SolvePanel },
] as const;

const preferences = remember('toolbox', { open: '' });

/** A tab for each tool. At most one is open, and pressing its tab again closes it. */
export function Toolbox(props: ToolProps): VNode {
  const id = useId();
  const chosen = useStore(preferences).open;
  const open = TOOLS.find(({ name }) => name === chosen);
  const toggle = (name: string): void => {
    props.onArrows();
    preferences.change({ open: name === chosen ? '' : name });
  };
  return (
    <section class={classes('card toolbox', open && 'open')} aria-label="Tools">
      <div class="toolbox-tabs">
        {TOOLS.map(({ name, icon }) => (
          <button
            key={name}
            type="button"
            aria-expanded={name === chosen}
            aria-controls={name === chosen ? id : undefined}
            onClick={() => toggle(name)}
          >
            <Icon name={icon} /> {name}
          </button>
        ))}
      </div>
      {open && (
        <div key={open.name} id={id} class="toolbox-panel" role="region" aria-label={open.name}>
          <open.Panel {...props} />
        </div>
      )}
    </section>
  );
}
