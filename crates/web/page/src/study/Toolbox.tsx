import type { ComponentType, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Color, Reached, StudiedLine } from '../api/types';
import type { Arrow } from '../board/Board';
import { classes } from '../lib/classes';
import { remember, useStore } from '../lib/store';
import type { Pending } from '../turn/TurnBoard';
import { Icon, type IconName } from '../ui/Icon';
import type { Node } from './tree';

/** What a tool knows of the board, and what it may do to it. */
export interface ToolProps {
  /** The way to the position on the board. */
  line: StudiedLine;
  node: Node;
  /** The move that is made on the board and awaits its push. */
  pending?: Pending;
  orientation: Color;
  /** Plays turns in coordinate form, from the position on the board. */
  onPlay: (turns: readonly string[]) => void;
  /** The same, for turns whose positions the server has already given. */
  onPlayLine: (turns: readonly Reached[]) => void;
  /** Plays turns in coordinate form, from the game's first position. */
  onPlayFromStart: (turns: readonly string[]) => void;
  /** Shows these in place of the engine's arrows, until it is called with none or the position changes. */
  onArrows: (arrows?: readonly Arrow[]) => void;
}

export interface Tool {
  name: string;
  icon: IconName;
  Panel: ComponentType<ToolProps>;
}

const preferences = remember('toolbox', { open: '' });

/** A tab for each tool. At most one is open, and pressing its tab again closes it. */
export function Toolbox({ tools, ...props }: ToolProps & { tools: readonly Tool[] }): VNode | null {
  const id = useId();
  const chosen = useStore(preferences).open;
  const open = tools.find(({ name }) => name === chosen);
  if (!tools.length) return null;
  const toggle = (name: string): void => {
    props.onArrows();
    preferences.change({ open: name === chosen ? '' : name });
  };
  return (
    <section class={classes('card toolbox', open && 'open')} aria-label="Tools">
      <div class="toolbox-tabs">
        {tools.map(({ name, icon }) => (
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
