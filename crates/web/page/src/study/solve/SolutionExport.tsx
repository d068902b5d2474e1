import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { ProblemSolution } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { Loading } from '../../ui/Blank';
import { Segmented, Switch } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { fileName } from '../../ui/files';
import { Picture } from '../game/Picture';
import { TextFile } from '../game/TextFile';
import { linesOf, sheetOf } from './sheet';

const FORMS = ['Picture', 'Text'].map(value => ({ value, label: value }));

interface Props {
  variant: string;
  fen: string;
  heading: string[];
  solution: ProblemSolution;
  onClose: () => void;
}

/** The diagram with its solution. */
export function SolutionExport({ variant, fen, heading, solution, onClose }: Props): VNode {
  const [form, setForm] = useState('Picture');
  const [isWhole, setWhole] = useState(false);
  const { value: diagram, error } = useAnswer(fen, () => backend.diagram({ variant, fen }));
  const { caption, sections, summary } = solution;
  const main = sections.filter(section => section.is_solution);
  const rules = variant === 'standard' ? [] : [`Variant ${variant}`];
  const below = [caption, ...rules, '', ...linesOf(isWhole ? sections : main), summary];
  const text = `${[...heading, fen, ...below].join('\n')}\n`;
  const name = fileName(`${heading.join(' ')} problem`);
  return (
    <Dialog title="Export the problem" onClose={onClose}>
      <Segmented label="As" value={form} options={FORMS} onChange={setForm} />
      {main.length < sections.length && (
        <Switch label="With the tries and the set play" checked={isWhole} onChange={setWhole} />
      )}
      {form === 'Text' ? (
        <TextFile text={text} name={`${name}.txt`} label="The problem as text" what="Problem" />
      ) : diagram ? (
        <Picture
          svg={sheetOf(heading, diagram, below)}
          name={name}
          alt="The diagram with its solution"
          scrolls
        />
      ) : error ? (
        <p class="error">{error}</p>
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
