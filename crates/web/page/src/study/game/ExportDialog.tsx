import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { useAnswer } from '../../api/useAnswer';
import { queryOf } from '../../lib/query';
import { linkTo } from '../../lib/router';
import { playersOf } from '../../lib/tags';
import { Loading } from '../../ui/Blank';
import { Button, Segmented } from '../../ui/controls';
import { CopyField, copyText } from '../../ui/copy';
import { Dialog } from '../../ui/Dialog';
import { download, svgAddress } from '../../ui/files';
import { Icon } from '../../ui/Icon';
import { nodeAt, pathTo, sketchOf, turnsOf } from '../model/tree';
import type { Study } from '../model/useStudy';

/** A link carries the last turns too, but stays short enough for any chat program. */
const LINKED_TURNS = 120;
const FORMS = ['PGN', 'Diagram', 'Link'].map(value => ({ value, label: value }));

export function ExportDialog({ study, onClose }: { study: Study; onClose: () => void }): VNode {
  const [form, setForm] = useState('PGN');
  const name =
    playersOf(study.tree.tags)
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .slice(0, 80) || 'avalanche';
  return (
    <Dialog title="Export" onClose={onClose}>
      <Segmented label="As" value={form} options={FORMS} onChange={setForm} />
      {form === 'PGN' && <Pgn study={study} name={name} />}
      {form === 'Diagram' && <Diagram study={study} name={name} />}
      {form === 'Link' && <Links study={study} />}
    </Dialog>
  );
}

function Pgn({ study, name }: { study: Study; name: string }): VNode {
  const { value: pgn, error } = useAnswer('pgn', () => backend.writePgn(sketchOf(study.tree)));
  if (error) return <p class="error">{error}</p>;
  if (!pgn) return <Loading />;
  return (
    <>
      <textarea class="record-text" rows={12} readOnly aria-label="PGN of the game" value={pgn} />
      <div class="row">
        <Button icon="copy" onClick={() => void copyText(pgn, 'PGN')}>
          Copy
        </Button>
        <Button icon="download" kind="primary" onClick={() => download(`${name}.pgn`, new Blob([pgn]))}>
          Download
        </Button>
      </div>
    </>
  );
}

function Diagram({ study: { tree, at, flipped }, name }: { study: Study; name: string }): VNode {
  const { frame, parent } = nodeAt(tree, at);
  const fen = nodeAt(tree, parent ?? at).frame.fen;
  const query = { variant: tree.variant, fen, turn: frame.played?.turn, flip: flipped };
  const { value: svg, error } = useAnswer(JSON.stringify(query), () => backend.diagram(query));
  if (!svg) return error ? <p class="error">{error}</p> : <Loading />;
  const address = svgAddress(svg);
  return (
    <>
      <img class="diagram" src={address} width={528} height={528} alt="Diagram of the position" />
      <a class="button primary" href={address} download={`${name}.svg`}>
        <Icon name="download" /> Download SVG
      </a>
    </>
  );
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
