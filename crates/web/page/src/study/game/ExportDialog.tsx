import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { useAnswer } from '../../api/useAnswer';
import { queryOf } from '../../lib/query';
import { linkTo } from '../../lib/router';
import { titleOf } from '../../lib/tags';
import { Loading } from '../../ui/Blank';
import { BulletinForm } from '../../ui/BulletinForm';
import { Segmented } from '../../ui/controls';
import { CopyField } from '../../ui/copy';
import { Dialog } from '../../ui/Dialog';
import { fileName } from '../../ui/files';
import { nodeAt, pathTo, sketchOf, turnsOf } from '../model/tree';
import type { Study } from '../model/useStudy';
import { Picture } from './Picture';
import { Publication } from './Publication';
import type { SavingProps } from './Saving';
import { TextFile } from './TextFile';

/** A link carries the last turns too, but stays short enough for any chat program. */
const LINKED_TURNS = 120;
const FORMS = ['PGN', 'Bulletin', 'Diagram', 'Link'].map(value => ({ value, label: value }));

interface Props extends SavingProps {
  first: string;
  onClose: () => void;
}

export function ExportDialog({ first, onClose, ...saving }: Props): VNode {
  const { study } = saving;
  const [form, setForm] = useState(first);
  const name = fileName(titleOf(study.tree.tags));
  const bulletin = (pieces: string): Promise<string> =>
    backend.bulletin({ sketch: sketchOf(study.tree), pieces });
  return (
    <Dialog title="Export" onClose={onClose}>
      <Segmented label="As" value={form} options={FORMS} onChange={setForm} />
      {form === 'PGN' && <Pgn study={study} name={name} />}
      {form === 'Bulletin' && (
        <BulletinForm name={name} make={bulletin}>
          One file with the game and its comments, to send or to print. For a diagram, press the board’s sign
          under a turn’s Comment.
        </BulletinForm>
      )}
      {form === 'Diagram' && <Diagram study={study} name={name} />}
      {form === 'Link' && backend.hosting && <Publication {...saving} hosting={backend.hosting} />}
      {form === 'Link' && <Links study={study} />}
    </Dialog>
  );
}

function Pgn({ study, name }: { study: Study; name: string }): VNode {
  const { value: pgn, error } = useAnswer('pgn', () => backend.writePgn(sketchOf(study.tree)));
  if (error) return <p class="error">{error}</p>;
  if (!pgn) return <Loading />;
  return <TextFile text={pgn} name={`${name}.pgn`} label="PGN of the game" what="PGN" />;
}

function Diagram({ study: { tree, at, flipped }, name }: { study: Study; name: string }): VNode {
  const { frame, parent } = nodeAt(tree, at);
  const fen = nodeAt(tree, parent ?? at).frame.fen;
  const query = { variant: tree.variant, fen, turn: frame.played?.turn, flip: flipped };
  const { value: svg, error } = useAnswer(JSON.stringify(query), () => backend.diagram(query));
  if (!svg) return error ? <p class="error">{error}</p> : <Loading />;
  return <Picture svg={svg} name={name} alt="Diagram of the position" />;
}

function Links({ study: { tree, at, flipped } }: { study: Study }): VNode {
  const [start, ...line] = pathTo(tree, at).slice(-LINKED_TURNS - 1);
  const query = {
    variant: tree.variant,
    fen: start?.frame.fen,
    turns: turnsOf(line).join(' '),
    color: flipped ? 'black' : '',
  };
  return (
    <>
      <div class="field">
        <span class="field-label">This position, and the turns before it</span>
        <CopyField label="Link" text={linkTo(`/analysis?${queryOf(query)}`)} />
      </div>
      <div class="field">
        <span class="field-label">FEN</span>
        <CopyField label="FEN" text={nodeAt(tree, at).frame.fen} />
      </div>
    </>
  );
}
