import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useKeys } from '../../lib/hooks';
import { IconButton } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { KeyList, type Keys } from '../../ui/KeyList';

const KEYS: Keys = [
  [['←', '→'], 'Step back and on'],
  [['↑', '↓'], 'Go to the start, or the end of the line'],
  [['V'], 'Go to the next variation of this turn'],
  [['F'], 'Flip the board'],
  [['L'], 'Switch the engine on or off'],
  [['X'], 'Show the threat'],
  [['B'], 'Play the engine’s best turn'],
  [['C'], 'Write a comment'],
  [['Esc'], 'Undo a step of the turn'],
];

export function Shortcuts(): VNode {
  const [open, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true) });
  return (
    <>
      <span class="with-keyboard">
        <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={() => setOpen(true)} />
      </span>
      {open && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <KeyList of={KEYS} />
        </Dialog>
      )}
    </>
  );
}
