import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { readPgn } from '../../api/records';
import { address, navigate } from '../../lib/router';
import { analysisAddress } from '../../ui/addresses';
import { Button } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { showError, showToast } from '../../ui/notices';
import { isFromReview } from '../model/annotations';
import { gameKey, writeDraft } from '../model/drafts';
import { follow, pathTo, sketchOf, treeOf, turnsOf } from '../model/tree';
import { type Change, draftOf, type Study } from '../model/useStudy';

interface Props {
  study: Study;
  change: Change;
}

export interface SavingProps extends Props {
  /** Writes the draft at once. */
  write: () => void;
}

/**
 * Saves a record over itself, and anything else as a new record, to which the board then goes. Before that it waits
 * for what `then` does with the record's id.
 */
export async function save(
  { study, change, write }: SavingProps,
  then?: (id: string) => Promise<unknown>,
): Promise<void> {
  const { tree, stored } = study;
  const here = address.get().search;
  const isRecord = stored?.kind === 'record';
  const pgn = await backend.writePgn(sketchOf(tree));
  const saved = await backend.saveRecord({ pgn }, isRecord ? stored.id : undefined);
  showToast('Saved to My games.');
  let record = study;
  change(now => {
    record = { ...now, stored: saved, copy: undefined, changed: now.tree !== tree };
    if (isRecord) return record;
    // A played game keeps its notes. Any other draft has become the record, and must not be saved again.
    return stored ? { copy: saved.id } : { savedAs: saved.id, changed: false };
  });
  write();
  // It is written last, so that it is the latest analysis.
  if (!isRecord) writeDraft(gameKey(saved.id), draftOf(record));
  if (then) await then(saved.id).catch(showError);
  if (!isRecord && address.get().search === here) navigate(analysisAddress(saved.id), { replace: true });
}

export function Save(props: SavingProps): VNode {
  const { stored, changed } = props.study;
  const [saving, setSaving] = useState(false);
  const isRecord = stored?.kind === 'record';
  const isSaved = isRecord && !changed;
  const start = (): void => {
    setSaving(true);
    void save(props)
      .catch(showError)
      .finally(() => setSaving(false));
  };
  return (
    <Button icon={isSaved ? 'check' : 'save'} kind="quiet" disabled={saving || isSaved} onClick={start}>
      {isSaved ? 'Saved' : stored && !isRecord ? 'Save a copy' : 'Save'}
    </Button>
  );
}

/** The way back to the game as the backend has it. */
export function Revert({ study: { stored, changed }, change }: Props): VNode | null {
  const [asking, setAsking] = useState(false);
  if (!stored) return null;
  const close = (): void => setAsking(false);
  const revert = async (): Promise<void> => {
    close();
    const tree = treeOf(await readPgn(stored.pgn));
    const isReviewed = tree.nodes.some(({ commands }) => commands.some(isFromReview));
    change(now => ({
      tree,
      at: follow(tree, turnsOf(pathTo(now.tree, now.at))),
      changed: false,
      deleted: [],
      review: isReviewed ? now.review : undefined,
    }));
  };
  return (
    <>
      <Button icon="undo" kind="quiet" disabled={!changed} onClick={() => setAsking(true)}>
        Revert
      </Button>
      {asking && (
        <Dialog title="Discard your changes?" onClose={close}>
          <p>
            The board goes back to the game as it was {stored.kind === 'record' ? 'last saved' : 'played'}.
          </p>
          <div class="row">
            <Button onClick={close}>Cancel</Button>
            <Button kind="danger" onClick={() => void revert().catch(showError)}>
              Discard them
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
