import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { readFile } from '../../api/records';
import type { FileContents, FileEntry, GameTree } from '../../api/types';
import { errorText } from '../../lib/errors';
import { isForField, useEvent } from '../../lib/hooks';
import { remember } from '../../lib/remember';
import { navigate, stillHere } from '../../lib/router';
import { useStore } from '../../lib/store';
import { dateLabel, type Tags, tagValue, titleOf } from '../../lib/tags';
import { Button, Select } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { FileButton, FileDrop } from '../../ui/files';
import { capital, count, EVERY_VARIANT, resultLabel, timeAgo } from '../../ui/words';
import { openTool } from '../layouts';
import { analyses, newBoard } from '../model/drafts';
import { sketchOf, treeOf } from '../model/tree';

const EARLIER_SHOWN = 5;

/** Kept until it has opened cleanly, so that a record can be mended at leisure. */
const typed = remember('record-text', { text: '' });

interface Reading {
  file: Blob;
  /** The list of a file of several games. */
  listed?: FileContents;
  error?: string;
  /** The game up to its fault. */
  partial?: GameTree | null;
}

function isProblem({ tags }: { tags: Tags }): boolean {
  return tagValue(tags, 'Stipulation') !== '';
}

function show(tree: GameTree, notices: string[]): void {
  const tab = isProblem(tree) ? 'Solve' : undefined;
  openTool(tab);
  navigate(newBoard({ sketch: sketchOf(treeOf(tree)), path: [], notices, tab }));
}

/** Opens a record, a FEN or a problem, whether it is typed in the dialog, pasted on the page or dropped on it. */
export function Opener({ draftKey, variant: present }: { draftKey: string; variant: string }): VNode {
  const { text } = useStore(typed);
  const [open, setOpen] = useState(false);
  const [variant, setVariant] = useState('');
  const [reading, setReading] = useState<Reading>();
  const asked = useRef(0);

  const read = async (file: Blob, listed?: FileContents, pick?: number): Promise<void> => {
    const [number, isHere] = [++asked.current, stillHere()];
    const isWanted = (): boolean => number === asked.current && isHere();
    try {
      const isFen = file.size < 200 && /^\s*(\w+\/){7}[^\n]*\s*$/.test(await file.text());
      const contents = await readFile(file, { variant: variant || (isFen ? present : null), pick });
      if (!isWanted()) return;
      const { tree, error, warnings, games } = contents;
      if (tree && !error) {
        if (!listed && !(file instanceof File)) typed.change({ text: '' });
        show(tree, warnings);
        return;
      }
      setReading({
        file,
        listed: games.length ? contents : listed,
        error: error ? errorText(error) : undefined,
        partial: tree,
      });
    } catch (cause) {
      if (!isWanted()) return;
      setReading({ file, listed, error: errorText(cause) });
    }
    setOpen(true);
  };

  useEvent('paste', event => {
    if (isForField(event)) return;
    const { clipboardData } = event;
    const [file, text] = [clipboardData?.files[0], clipboardData?.getData('text').trim()];
    if (text) typed.change({ text });
    const pasted = text ? new Blob([text]) : file;
    if (pasted) void read(pasted);
  });

  const { file, listed, error, partial } = reading ?? {};
  const noun = listed?.games.some(isProblem) ? 'problem' : 'game';
  const fault = error && (
    <div class="fault" role="alert">
      <p class="error">
        {file instanceof File && <bdi>{file.name}: </bdi>}
        {error}
      </p>
      {partial && <Button onClick={() => show(partial, [error])}>Open it up to there</Button>}
    </div>
  );
  const close = (): void => {
    asked.current++;
    setOpen(false);
    setReading(undefined);
  };
  return (
    <>
      <Button icon="upload" kind="quiet" onClick={() => setOpen(true)}>
        Open
      </Button>
      <FileDrop onFile={file => void read(file)}>Drop the file to open it</FileDrop>
      {open && listed && file && (
        <Dialog title={`Pick a ${noun}`} onClose={close}>
          {fault}
          <ol class="scrolls pick-list">
            {listed.games.map((game, index) => (
              <li key={index}>
                <Entry
                  game={game}
                  label={`${capital(noun)} ${index + 1}`}
                  onPick={() => void read(file, listed, index)}
                />
              </li>
            ))}
          </ol>
          {listed.more && (
            <p class="note">
              These are the first {listed.games.length}. Import the file into My games to search it all.
            </p>
          )}
        </Dialog>
      )}
      {open && !listed && (
        <Dialog title="Open a game or a position" onClose={close}>
          <textarea
            class="record-text"
            rows={7}
            aria-label="Record or FEN"
            placeholder={'Paste a record in any spelling, a FEN or a problem.\n\n1. e4/f6 Nh6/a3 2. Qh5/b6+'}
            spellcheck={false}
            value={text}
            onInput={event => typed.change({ text: event.currentTarget.value })}
          />
          {fault}
          <Select
            label="Variant"
            note="where the record names none"
            value={variant}
            options={[{ value: '', label: 'Work it out' }, ...EVERY_VARIANT]}
            onChange={setVariant}
          />
          <div class="row">
            <FileButton onFile={file => void read(file)}>Choose a file</FileButton>
            <Button kind="primary" disabled={!text.trim()} onClick={() => void read(new Blob([text]))}>
              Open it
            </Button>
          </div>
          <Earlier than={draftKey} />
        </Dialog>
      )}
    </>
  );
}

function Entry({ game, label, onPick }: { game: FileEntry; label: string; onPick: () => void }): VNode {
  const { tags, result, plies, error } = game;
  const about = [
    tagValue(tags, 'Event'),
    dateLabel(tagValue(tags, 'Date')),
    !isProblem(game) && count(plies, 'turn'),
  ];
  return (
    <button type="button" onClick={onPick}>
      <bdi>{titleOf(tags) || label}</bdi>
      {result !== '*' && <span class="badge">{resultLabel(result)}</span>}
      <span class={error ? 'error' : 'note'}>
        {error ? errorText(error) : about.filter(Boolean).join(' · ')}
      </span>
    </button>
  );
}

/** The way back to work that was never saved. */
function Earlier({ than }: { than: string }): VNode | null {
  const [earlier] = useState(() => analyses().filter(({ changed, key }) => changed && key !== than));
  if (!earlier.length) return null;
  return (
    <details open={earlier.length <= EARLIER_SHOWN}>
      <summary class="note">Earlier analyses in this browser</summary>
      <ol class="scrolls pick-list">
        {earlier.map(({ address, sketch, time }) => (
          <li key={address}>
            <a href={address}>
              <bdi>{titleOf(sketch.tags) || 'Analysis'}</bdi>
              <span class="note">
                {count(sketch.nodes.length - 1, 'turn')} · {timeAgo(time)}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </details>
  );
}
