import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { saveRecord } from '../api/archive';
import { expand, writePgn } from '../api/study';
import { TagsDialog } from '../games/TagsDialog';
import { analysisAddress, queryOf } from '../lib/addresses';
import { useLatest } from '../lib/hooks';
import { dateLabel, playersOf, type Tags, tagValue } from '../lib/tags';
import { count, variantLabel } from '../lib/words';
import { causeOf, showError, showToast } from '../shell/notices';
import { navigate, stillHere } from '../shell/router';
import { Button, IconButton } from '../ui/controls';
import { Icon, type IconName } from '../ui/Icon';
import { gameKey, writeDraft } from './drafts';
import { ExportDialog } from './ExportDialog';
import { Opener } from './Opener';
import { Shortcuts } from './Shortcuts';
import { lineFrom, nodeAt, ROOT, sketchOf } from './tree';
import { type Change, draftOf, type Study } from './useStudy';

interface Props {
  draftKey: string;
  study: Study;
  change: Change;
  /** Stands beside the title. */
  children: ComponentChildren;
}

/** Which game this is, and the ways in and out of it. */
export function GameCard({ draftKey, study, change, children }: Props): VNode {
  const { tree, at, stored, changed, flipped, notices } = study;
  const { tags, variant } = tree;
  const [dialog, setDialog] = useState<'tags' | 'export'>();
  const [saving, setSaving] = useState(false);
  const latest = useLatest(study);
  const close = (): void => setDialog(undefined);
  const { frame, ending } = nodeAt(tree, at);
  const position = { variant, fen: frame.fen };
  const isRecord = stored?.kind === 'record';

  const save = async (): Promise<void> => {
    const isHere = stillHere();
    const saved = await saveRecord(await writePgn(sketchOf(tree)), isRecord ? stored.id : undefined);
    showToast('Saved to My games.');
    const asSaved = (now: Study): Study => ({ ...now, stored: saved, changed: now.tree !== tree });
    if (isRecord) change(asSaved);
    else {
      writeDraft(gameKey(saved.id), draftOf(asSaved(latest.current)));
      if (isHere()) navigate(analysisAddress(saved.id), { replace: true });
    }
  };
  const startSaving = (): void => {
    setSaving(true);
    void save()
      .catch(showError)
      .finally(() => setSaving(false));
  };
  const setTags = async (tags: Tags, result = tree.result): Promise<void> => {
    const checked = await expand({ ...position, tags, nodes: [] });
    change(now => ({ tree: { ...now.tree, tags: checked.tags, result } }));
  };

  const plies = lineFrom(tree, ROOT).length - 1;
  const about = [
    plies > 0 && count(plies, 'turn'),
    tagValue(tags, 'Event'),
    dateLabel(tagValue(tags, 'Date')),
    variantLabel(variant),
  ];
  const isSaved = isRecord && !changed;
  return (
    <section class="card details" aria-label="Game">
      <div class="heading">
        <div>
          <h1>
            <bdi>{playersOf(tags) || 'Analysis'}</bdi>
          </h1>
          <p class="note">{about.filter(Boolean).join(' · ')}</p>
        </div>
        {children}
        <Shortcuts />
        <IconButton icon="edit" label="Edit tags" onClick={() => setDialog('tags')} />
      </div>
      {notices && notices.length > 0 && (
        <div class="findings-note" role="status">
          <ul tabIndex={0} aria-label="Remarks on the record">
            {notices.map(notice => (
              <li key={notice}>{causeOf(notice)}</li>
            ))}
          </ul>
          <IconButton icon="close" label="Dismiss" onClick={() => change({ notices: undefined })} />
        </div>
      )}
      <div class="links">
        <Opener variant={variant} />
        <Button icon="download" kind="quiet" onClick={() => setDialog('export')}>
          Export
        </Button>
        <Link
          icon="board"
          to={`/analysis/editor?${queryOf({ ...position, color: flipped ? 'black' : '' })}`}
          label="Set up"
        />
        <Button
          icon={isSaved ? 'check' : 'save'}
          kind="quiet"
          disabled={saving || isSaved}
          onClick={startSaving}
        >
          {isSaved ? 'Saved' : stored && !isRecord ? 'Save a copy' : 'Save'}
        </Button>
        <Link icon="plus" to={`/analysis?variant=${variant}`} label="New" />
        {!ending && !stored?.engine_off && <Link icon="play" to={`/?${queryOf(position)}`} label="Play on" />}
        {stored && !isRecord && <Link icon="previous" to={`/game/${stored.id}`} label="To the game" />}
      </div>
      {dialog === 'export' && <ExportDialog study={study} onClose={close} />}
      {dialog === 'tags' && (
        <TagsDialog
          subject={draftKey}
          tags={tags}
          result={lineFrom(tree, ROOT).at(-1)?.ending ? undefined : tree.result}
          onSave={setTags}
          onClose={close}
        />
      )}
    </section>
  );
}

function Link({ icon, to, label }: { icon: IconName; to: string; label: string }): VNode {
  return (
    <a class="button quiet" href={to}>
      <Icon name={icon} /> {label}
    </a>
  );
}
