import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../api/backend';
import type { GameSummary, StoredGame } from '../api/types';
import type { Tags } from '../lib/tags';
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
  const save = (tags: Tags, result?: string): Promise<void> => {
    // Tags that have come since the edit began are kept.
    const seen = editing?.tags.map(([name]) => name);
    return backend.saveTags(id, { tags: result ? [...tags, ['Result', result]] : tags, seen }).then(onChange);
  };
  return (
    <>
      <span class="column game-actions">
        <a class="icon-button" href={analysisAddress(id, game.color)} aria-label="Analyse" title="Analyse">
          <Icon name="graph" />
        </a>
        <IconButton
          icon="edit"
          label="Edit tags"
          onClick={() => void backend.storedGame(id).then(setEditing, showError)}
        />
        {!game.kept && <IconButton icon="trash" label="Delete" onClick={() => setDeleting(true)} />}
      </span>
      {editing && (
        <TagsDialog
          subject={id}
          tags={editing.tags}
          result={kind === 'record' ? game.result : undefined}
          onSave={save}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog game={game} title={title} onClose={() => setDeleting(false)} onChange={onChange} />
      )}
    </>
  );
}
