import type { ComponentChildren, VNode } from 'preact';
import { remember } from '../lib/remember';
import { useStore } from '../lib/store';
import { Select } from './controls';
import { download } from './files';
import { Form } from './Form';
import { capital } from './words';

const PIECES = Object.entries({
  figurines: '♘f3',
  english: 'Nf3',
  dutch: 'Pf3',
  french: 'Cf3',
  german: 'Sf3',
  italian: 'Cf3',
  spanish: 'Cf3',
}).map(([value, sample]) => ({ value, label: `${capital(value)}: ${sample}` }));

const chosen = remember('bulletin', { pieces: 'figurines' }, { pieces: PIECES.map(({ value }) => value) });

interface Props {
  /** The file's, without an extension. */
  name: string;
  make: (pieces: string) => Promise<string>;
  /** What it holds. */
  children: ComponentChildren;
}

export function BulletinForm({ name, make, children }: Props): VNode {
  const { pieces } = useStore(chosen);
  const send = async (): Promise<void> =>
    download(`${name}.html`, new Blob([await make(pieces)], { type: 'text/html' }));
  return (
    <Form action="Download the bulletin" onSubmit={send}>
      <p>{children}</p>
      <Select label="Pieces" value={pieces} options={PIECES} onChange={pieces => chosen.change({ pieces })} />
    </Form>
  );
}
