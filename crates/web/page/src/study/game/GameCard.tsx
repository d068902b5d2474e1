import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { errorText } from '../../lib/errors';
import { queryOf } from '../../lib/query';
import { dateLabel, titleOf, type Tags, tagValue } from '../../lib/tags';
import { Button, IconButton, LinkButton } from '../../ui/controls';
import { TagsDialog } from '../../ui/TagsDialog';
import { count, variantLabel } from '../../ui/words';
import { endOf, lineFrom, nodeAt, ROOT, withResult } from '../model/tree';
import type { Change, Study } from '../model/useStudy';
import { ExportDialog } from './ExportDialog';
import { Opener } from './Opener';
import { wasJustPublished } from './Publication';
import { Revert, Save } from './Saving';
import { Shortcuts } from './Shortcuts';

interface Props {
  draftKey: string;
  study: Study;
  change: Change;
  /** Writes the draft at once. */
  write: () => void;
  /** What the editor is to bring back with the position. */
  carried?: Record<string, string>;
}

/** Which game this is, and the ways in and out of it. */
export function GameCard({ draftKey, study, change, write, carried }: Props): VNode {
  const { tree, at, stored, flipped, notices } = study;
  const { tags, variant } = tree;
  const [dialog, setDialog] = useState<'tags' | 'export' | 'link' | undefined>(() =>
    wasJustPublished(stored?.id) ? 'link' : undefined,
  );
  const close = (): void => setDialog(undefined);
  const { frame, ending } = nodeAt(tree, at);
  const position = { variant, fen: frame.fen };
  const editor = `/analysis/editor?${queryOf({ ...carried, ...position, color: flipped ? 'black' : '' })}`;

  const setTags = async (tags: Tags, result = tree.result): Promise<void> => {
    const checked = await backend.expand({ ...position, tags, nodes: [] });
    change(now => ({ tree: withResult({ ...now.tree, tags: checked.tags }, result) }));
  };

  const plies = lineFrom(tree, ROOT).length - 1;
  const about = [
    plies > 0 && count(plies, 'turn'),
    tagValue(tags, 'Event'),
    dateLabel(tagValue(tags, 'Date')),
    variantLabel(variant),
  ];
  return (
    <section class="card details" aria-label="Game">
      <div class="heading">
        <div>
          <h1>
            <bdi>{titleOf(tags) || 'Analysis'}</bdi>
          </h1>
          <p class="note">{about.filter(Boolean).join(' · ')}</p>
        </div>
        <Shortcuts />
        <IconButton icon="edit" label="Edit tags" onClick={() => setDialog('tags')} />
      </div>
      {notices && notices.length > 0 && (
        <div class="findings-note" role="status">
          <ul class="scrolls" tabIndex={0} aria-label="Remarks on the record">
            {notices.map(notice => (
              <li key={notice}>{errorText(notice)}</li>
            ))}
          </ul>
          <IconButton icon="close" label="Dismiss" onClick={() => change({ notices: undefined })} />
        </div>
      )}
      <div class="links">
        <Opener draftKey={draftKey} variant={variant} />
        <Button icon="download" kind="quiet" onClick={() => setDialog('export')}>
          Export
        </Button>
        <LinkButton kind="quiet" icon="board" to={editor} label="Set up" />
        <Save study={study} change={change} write={write} />
        <Revert study={study} change={change} />
        <LinkButton kind="quiet" icon="plus" to={`/analysis?variant=${variant}`} label="New" />
        {!ending && !stored?.engine_off && (
          <LinkButton kind="quiet" icon="play" to={`/?${queryOf(position)}`} label="Play on" />
        )}
        {stored && stored.kind !== 'record' && (
          <LinkButton kind="quiet" icon="previous" to={`/game/${stored.id}`} label="To the game" />
        )}
      </div>
      {(dialog === 'export' || dialog === 'link') && (
        <ExportDialog
          {...{ study, change, write }}
          first={dialog === 'link' ? 'Link' : 'PGN'}
          onClose={close}
        />
      )}
      {dialog === 'tags' && (
        <TagsDialog
          subject={draftKey}
          tags={tags}
          result={endOf(tree).ending ? undefined : tree.result}
          onSave={setTags}
          onClose={close}
        />
      )}
    </section>
  );
}
