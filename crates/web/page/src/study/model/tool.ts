import type { StudiedLine } from '../../api/types';
import type { Arrow } from '../../board/Board';
import type { Pending } from '../../turn/halfTurn';
import type { Node } from './tree';

/** What a tool knows of the board, and what it may do to it. */
export interface ToolProps {
  /** The way to the position on the board. */
  line: StudiedLine;
  node: Node;
  /** The move that is made on the board and awaits its push. */
  pending?: Pending;
  /** Plays a line in coordinate form, from the game's first position. `onward` is added for Next to follow. */
  onPlay: (turns: readonly string[], onward?: readonly string[]) => void;
  /** Shows these in place of the engine's arrows, until it is called with none or the position changes. */
  onArrows: (arrows?: readonly Arrow[]) => void;
}
