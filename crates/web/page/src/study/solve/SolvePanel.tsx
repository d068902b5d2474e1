import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ProblemSpan } from '../../api/types';
import { classes } from '../../lib/classes';
import { queryOf } from '../../lib/query';
import { type Tags, tagValue } from '../../lib/tags';
import { Button } from '../../ui/controls';
import { capital } from '../../ui/words';
import { withField } from '../editor/fenText';
import type { ToolProps } from '../model/tool';
import type { Node } from '../model/tree';
import { ProofLines } from './ProofLines';
import { SolutionExport } from './SolutionExport';
import { SolutionTree } from './SolutionTree';
import { progressOf, summaryOf } from './summary';
import { problemFields, taskWords, usualBeginner } from './task';
import { TaskForm } from './TaskForm';
import type { Walking } from './useAside';
import type { Proving } from './useProof';

interface Props extends ToolProps {
  proving: Proving;
  walking: Walking;
  tags: Tags;
}

/** Proves a forced win, or solves a problem. The proof stays while its lines are played on the board. */
export function SolvePanel({ line, node, onPlay, proving, walking, tags }: Props): VNode {
  const { task, setTask, proof, diagram, start, stop } = proving;
  const asked = diagram ?? { line, node };
  const [exporting, setExporting] = useState(false);
  const running = proof?.state === 'running';
  const progress = proof && progressOf(proof);
  const [title, text] = proof ? summaryOf(proof) : [];
  const solution = proof?.problem?.solution;
  const status = useRef<HTMLParagraphElement>(null);
  // Under a phone's board the form would fill the panel.
  useEffect(() => {
    const [verdict, panel] = [status.current, status.current?.closest('.study-panel')];
    if (solution && verdict && panel)
      panel.scrollTop += verdict.getBoundingClientRect().top - panel.getBoundingClientRect().top - 6;
  }, [solution]);
  // A problem ignores the draw rules.
  const isOver = ({ ending }: Node): boolean => Boolean(task.kind === 'win' ? ending : ending?.winner);
  const { fen, side } = asked.node.frame;
  const beginner = usualBeginner(task);
  const swapped = { variant: line.variant, fen: withField(fen, 'side', beginner.charAt(0)) };
  const isUnusual = task.kind !== 'win' && !asked.line.turns.length && side !== beginner;

  const fromStart = (turns: string[] | null): string[] => [...(proof?.line.turns ?? []), ...(turns ?? [])];
  const play = (turns: string[] | null): void => onPlay(fromStart(turns));
  const walk = ({ turns, aside }: ProblemSpan, onward: string[]): void => {
    onPlay(fromStart(turns), onward);
    walking.show(aside, fromStart(turns));
  };
  const isOnBoard = ({ turns, aside }: ProblemSpan): boolean =>
    aside ? aside === walking.asked : !walking.asked && fromStart(turns).join() === line.turns.join();
  const begin = (from: typeof asked): void => {
    onPlay(from.line.turns);
    start(from.line, from.node);
  };
  return (
    <div class={classes('solve', solution && 'with-solution')}>
      <TaskForm task={task} onChange={setTask}>
        <Button
          kind={running ? undefined : 'primary'}
          disabled={!running && isOver(asked.node)}
          onClick={running ? stop : () => begin(asked)}
        >
          {running ? 'Stop' : 'Prove'}
        </Button>
      </TaskForm>
      <p ref={status} role="status" aria-label="Proof">
        {proof ? (
          <>
            <strong>{title}</strong> <span class={proof.error ? 'error' : 'note'}>{proof.error ?? text}</span>
          </>
        ) : (
          <span class="note">{isOver(asked.node) ? 'The game is over.' : taskWords(task, side)}</span>
        )}{' '}
        {isUnusual && !running && (
          <a href={`/analysis?${queryOf({ ...swapped, ...problemFields(task, tags) })}`}>
            Let {capital(beginner)} begin
          </a>
        )}
      </p>
      {progress && (
        <label class="solve-progress note">
          {progress.stage}
          <progress max={progress.total} value={progress.done} />
          {progress.done} of {progress.total}
        </label>
      )}
      {proof?.win && <ProofLines report={proof.win} onPlay={play} />}
      {solution && (
        <>
          <SolutionTree sections={solution.sections} isOnBoard={isOnBoard} onWalk={walk} />
          <Button icon="download" onClick={() => setExporting(true)}>
            Export with the diagram
          </Button>
        </>
      )}
      {solution && exporting && (
        <SolutionExport
          variant={line.variant}
          fen={proof.node.frame.fen}
          heading={['Event', 'Twin'].map(name => tagValue(tags, name)).filter(Boolean)}
          solution={solution}
          onClose={() => setExporting(false)}
        />
      )}
      {fen !== node.frame.fen && !walking.asked && !running && !isOver(node) && (
        <Button onClick={() => begin({ line, node })}>Prove from the position on the board</Button>
      )}
      {proof && (proof.node.frame.fen !== node.frame.fen || walking.asked) && (
        <Button kind="quiet" icon="undo" onClick={() => play([])}>
          Back to this proof’s position
        </Button>
      )}
    </div>
  );
}
