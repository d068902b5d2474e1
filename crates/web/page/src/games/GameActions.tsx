import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameSummary, StoredGame } from '../api/types';
import { showError, showToast } from '../shell/notices';
import { forgetDraft, gameKey } from '../study/drafts';
import { Button, IconButton } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Icon } from '../ui/Icon';
import { analysisAddress, deleteGame, fetchStored, saveTags } from './archive';
import { TagsDialog } from './TagsDialog';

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
  const remove = async (): Promise<void> => {
    setDeleting(false);
    await deleteGame(id);
    forgetDraft(gameKey(id));
    showToast('Game deleted.');
    onChange();
  };
  return (
    <>
      <span class="game-actions">
        <a class="icon-button" href={analysisAddress(id, game.color)} aria-label="Analyse" title="Analyse">
          <Icon name="search" />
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
            saveTags(id, result ? [...tags, ['Result', result]] : tags).then(onChange)
          }
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <Dialog title="Delete this game?" onClose={() => setDeleting(false)}>
          <p>
            <bdi>{title}</bdi> leaves your list for good.{kind === 'friend' && ' Your opponent keeps it.'}
          </p>
          <div class="row">
            <Button onClick={() => setDeleting(false)}>Keep it</Button>
            <Button kind="danger" onClick={() => void remove().catch(showError)}>
              Delete the game
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
