import type { VNode } from 'preact';
import { fetchPosition } from '../api/positions';
import type { Color, PawnNote, PawnNotes } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { rowsOf } from '../board/Squares';
import { classes } from '../lib/classes';
import { settings, useSettings } from '../settings/settings';
import { IconButton } from '../ui/controls';
import { showToast } from '../ui/notices';
import { capital, count } from '../ui/words';

const KEY =
  'A green dot is a safe push, and a red cross a losing one. A ring is a defender that can be pushed away. A number counts the steps to promotion.';
const PUSH_WORDS = { safe: 'safe to push', losing: 'pushing it loses', blocked: 'blocked' };

/** Those of a position, while the switch is on. */
export function usePawnNotes(variant: string, fen: string, isAllowed: boolean): PawnNotes | undefined {
  const isOn = useSettings().pawnNotes && isAllowed;
  return useAnswer(isOn ? fen : null, () => fetchPosition({ variant, fen })).value?.pawn_notes ?? undefined;
}

export function PawnSwitch(): VNode {
  const { pawnNotes } = useSettings();
  const toggle = (): void => {
    settings.change({ pawnNotes: !pawnNotes });
    if (!pawnNotes) showToast(KEY, 'help');
  };
  return <IconButton icon="push" label="Show how the pawns stand" pressed={pawnNotes} onClick={toggle} />;
}

/** What each side has left to push. */
export function supplyText({ supply }: PawnNotes): string {
  const of = (side: Color): string => {
    const { safe, before_promotion: spare } = supply[side];
    return `${capital(side)} ${safe}${spare === null ? '' : ` (${spare} until a promotion)`}`;
  };
  return `Safe pushes: ${of('white')}, ${of('black')}.`;
}

function described({ square, push, defends_nothing, steps }: PawnNote): string {
  const words = [
    PUSH_WORDS[push],
    defends_nothing && 'a defender that can be pushed away',
    steps && `${count(steps, 'step')} from promotion`,
  ];
  return `${square}: ${words.filter(Boolean).join(', ')}`;
}

export function PawnMarks({ notes, orientation }: { notes: PawnNotes; orientation: Color }): VNode {
  const squares = rowsOf(orientation).flat();
  return (
    <ul class="pawn-notes" aria-label="Pawns">
      {notes.pawns.map(note => {
        const index = squares.indexOf(note.square);
        return (
          <li
            key={note.square}
            class={classes(note.push, note.defends_nothing && 'loose')}
            style={{ gridArea: `${Math.floor(index / 8) + 1} / ${(index % 8) + 1}` }}
            aria-label={described(note)}
            data-steps={note.steps ?? undefined}
          />
        );
      })}
    </ul>
  );
}
