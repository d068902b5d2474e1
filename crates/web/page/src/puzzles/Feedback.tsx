import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PuzzleAim, PuzzleView } from '../api/types';
import { classes } from '../lib/classes';
import { queryOf } from '../lib/query';
import { turnsOf } from '../study/model/tree';
import { Advice } from '../turn/TurnText';
import { StepButtons } from '../ui/Stepper';
import { puzzleAddress } from '../ui/addresses';
import { Button, LinkButton } from '../ui/controls';
import { Icon, type IconName } from '../ui/Icon';
import { showError } from '../ui/notices';
import { capital, count, opposite } from '../ui/words';
import { type Attempt, START } from './useAttempt';

interface Remark {
  title: string;
  text: string;
  icon: IconName;
  tone?: 'right' | 'wrong';
}

const ASKS: Record<PuzzleAim, Pick<Remark, 'title' | 'text'>> = {
  win: { title: 'Find the winning turn', text: 'Give mate, or leave no push but a self-check.' },
  material: { title: 'Find the turn that wins a piece', text: 'Both the move and the push count.' },
  save: { title: 'Find the saving turn', text: 'Only one move, with one push, holds.' },
};

function movesLeft({ moves }: PuzzleView, { line }: Attempt): number {
  return moves - Math.floor((line.length - 1 - START) / 2);
}

function refutation(puzzle: PuzzleView, attempt: Attempt, wrong: NonNullable<Attempt['wrong']>): string {
  const [ending, reply] = [wrong.line.at(-1)?.ending, wrong.line[1]?.frame.played?.written];
  const left = movesLeft(puzzle, attempt);
  if (ending)
    return reply
      ? `${capital(opposite(puzzle.solver))} answers ${reply}. ${ending.title}.`
      : `${ending.title}.`;
  if (puzzle.aim !== 'win')
    return `After ${reply ?? 'that'} ${puzzle.aim === 'save' ? 'you are in deep trouble' : 'the chance is gone'}.`;
  if (left === 0) return 'Another choice wins at once.';
  const holds = left === 1 ? 'the game goes on' : `you have no win in ${left - 1}`;
  return `${wrong.fault.wins_later ? 'It wins, but not fast enough: after' : 'After'} ${reply ?? 'that'} ${holds}.`;
}

/** How the attempt stands. */
function remarkOn(puzzle: PuzzleView, attempt: Attempt): Remark {
  const { wrong, finished, revealed, hints, line } = attempt;
  const left = movesLeft(puzzle, attempt);
  if (wrong) {
    const title = wrong.fault.right_move ? 'Right move, wrong push' : 'That’s not it';
    return { title, text: refutation(puzzle, attempt, wrong), icon: 'close', tone: 'wrong' };
  }
  if (revealed) return { title: 'The solution', text: 'Step through it with the arrows.', icon: 'eye' };
  if (finished) {
    const texts = {
      win: `${line.at(-1)?.ending?.title ?? ''}.`,
      material: 'That wins material.',
      save: 'Nothing else holds.',
    };
    return { title: 'Solved', text: texts[puzzle.aim], icon: 'check', tone: 'right' };
  }
  const hint = hints?.all[hints.shown - 1];
  if (hint) {
    const text = hints.refuted ? `${hints.refuted} is not it. ${hint.text}` : hint.text;
    return { title: `Hint ${hints.shown} of ${hints.all.length}`, text, icon: 'hint' };
  }
  if (left === puzzle.moves) return { ...ASKS[puzzle.aim], icon: 'summit' };
  const text = left ? `Now win in ${count(left, 'move')}.` : 'Now choose the piece that wins.';
  return { title: 'That’s it', text, icon: 'check', tone: 'right' };
}

function analysisAddress({ solver }: PuzzleView, { line }: Attempt): string {
  const turns = turnsOf(line.slice(1)).join(' ');
  return `/analysis?${queryOf({ fen: line[0]?.frame.fen, turns, color: solver })}`;
}

interface Props {
  puzzle: PuzzleView;
  attempt: Attempt;
  theme?: string;
}

export function Feedback({ puzzle, attempt, theme }: Props): VNode {
  const { wrong, finished, hints, at, positions, goTo } = attempt;
  const { title, text, icon, tone } = remarkOn(puzzle, attempt);
  const isHinted = hints !== undefined && hints.shown === hints.all.length;
  const actions = useRef<HTMLDivElement>(null);

  // The way on takes the focus, so that Enter follows it.
  useLayoutEffect(() => {
    actions.current?.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
  }, [wrong, finished]);

  return (
    <div class={classes('card stack puzzle-feedback', tone)}>
      <div class="remark" role="status" aria-label="Puzzle">
        <Icon name={icon} />
        <p>
          <strong>{title}</strong> <Advice text={text} />
        </p>
        {finished && (
          <span class="steps">
            <StepButtons at={at} last={positions.length - 1} onGo={goTo} />
          </span>
        )}
      </div>
      <div class="row" ref={actions}>
        {finished ? (
          <>
            <LinkButton kind="primary" to={puzzleAddress({ theme, after: puzzle.id })} label="Next puzzle" />
            <LinkButton icon="search" to={analysisAddress(puzzle, attempt)} label="Analyse" />
          </>
        ) : (
          <>
            <Button
              kind={wrong && 'primary'}
              icon={wrong ? 'again' : 'hint'}
              disabled={!wrong && isHinted}
              meaning={wrong ? 'retry' : `hint ${hints?.shown ?? 0}`}
              onClick={wrong ? attempt.retry : () => void attempt.hint().catch(showError)}
            >
              {wrong ? 'Try again' : isHinted ? 'No more hints' : hints ? 'More' : 'Hint'}
            </Button>
            <Button icon="eye" onClick={() => void attempt.reveal().catch(showError)}>
              Solution
            </Button>
          </>
        )}
      </div>
    </div>
  );
}
