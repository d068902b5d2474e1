import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fetchStored, saveTags } from '../api/archive';
import type { GameSummary, StoredGame } from '../api/types';
import { analysisAddress } from '../ui/addresses';
import { IconButton } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { showError } from '../ui/notices';
import { TagsDialog } from '../ui/TagsDialog';
import { DeleteDialog } from './DeleteDialog';

interface Props {
  game: GameSummary;
  title: string;
  onChange: () => void;
}

/** What can be done with a game of the list: analyse it, edit its tags, delete it. */
export function GameActions({ game, title, onChange }: Props): VNode {
  const { id, kind } = game;
  const [editing, setEditing] = useState<StoredGame>();
  const [deleting, setDeleting] = useState(false);
  return (
    <>
      <span class="game-actions">
        <a class="icon-button" href={analysisAddress(id, game.color)} aria-label="Analyse" title="Analyse">
          <Icon name="graph" />
        </a>
        <IconButton
          icon="edit"
          label="Edit tags"
          onClick={() => void fetchStored(id).then(setEditing, showError)}
        />
        <IconButton icon="trash" label="Delete" onClick={() => setDeleting(true)} />
      </span>
      {editing && (
        <TagsDialog
          subject={id}
          tags={editing.tags}
          result={kind === 'record' ? game.result : undefined}
          onSave={(tags, result) =>
            saveTags(id, result ? [...tags, ['Result', result]] : tags, editing.tags).then(onChange)
          }
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog game={game} title={title} onClose={() => setDeleting(false)} onChange={onChange} />
      )}
    </>
  );
}
