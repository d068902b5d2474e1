import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { Played, TurnEnd } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { classes } from '../lib/classes';
import { sideToMove } from '../lib/fen';
import { useLatest } from '../lib/hooks';
import { navigate, useAddress, useTitle } from '../lib/router';
import { playSound } from '../settings/sound';
import { goesOn, type HalfTurn, restOf } from '../turn/halfTurn';
import { TurnBoard } from '../turn/TurnBoard';
import { Loading } from '../ui/Blank';
import { Button } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { showError } from '../ui/notices';
import { capital } from '../ui/words';
import { judge, type JudgedTurn, type Place, solutionAfter } from './judge';
import { type Lesson, LESSONS, resumedAt } from './lessons';
import { progress } from './progress';

export function LessonScreen({ lesson }: { lesson: Lesson }): VNode | null {
  useTitle(lesson.title);
  const part = Number(useAddress().searchParams.get('part'));
  const [{ index, ...place }, setPlace] = useState<Place & { index: number }>({
    ...resumedAt(lesson, part),
    turns: [],
  });
  const { fen, turns } = place;
  const [attempt, setAttempt] = useState<JudgedTurn>();
  const [shown, setShown] = useState<Played>();
  const [half, setHalf] = useState<HalfTurn>();
  const latestHalf = useLatest(half);
  const { value: start, error } = useAnswer([fen, ...turns].join(), () =>
    fetchPosition(turns.length ? place : { fen }),
  );
  const lastView = useRef(start);
  const view = (lastView.current = attempt?.view ?? start ?? lastView.current);
  const heading = useRef<HTMLHeadingElement>(null);
  const onward = useRef<HTMLDivElement>(null);

  // The way on takes the focus, which also brings it into sight on a phone.
  useLayoutEffect(() => {
    if (attempt) onward.current?.querySelector<HTMLElement>('.primary')?.focus();
  }, [attempt]);

  const task = lesson.tasks[index];
  if (!task) return null;
  const nextTask = lesson.tasks[index + 1];
  const number = LESSONS.indexOf(lesson) + 1;
  const nextLesson = LESSONS[number];

  const onTurn = async ({ turn }: TurnEnd): Promise<void> => {
    const judged = await backend.untilAnswered(() => judge(task, place, turn));
    setShown(undefined);
    if (judged.right === undefined) setPlace({ index, fen, turns: judged.turns });
    else setAttempt(judged);
    if (!judged.right) return;
    playSound(nextTask ? 'start' : 'win');
    if (!nextTask) progress.change({ [lesson.slug]: true });
  };
  const goOn = (): void => {
    setPlace({ index: index + 1, fen: nextTask?.fen ?? attempt?.view.frame.fen ?? fen, turns: [] });
    setAttempt(undefined);
    navigate(`/learn/${lesson.slug}?part=${index + 2}`, { replace: true });
    heading.current?.focus();
  };
  const showSolution = async (): Promise<void> => {
    const { played } = await backend.readTurn({
      fen: start?.frame.fen ?? fen,
      text: await solutionAfter(task, place, half),
    });
    if (!goesOn(played, latestHalf.current)) latestHalf.current?.clear();
    setShown(played);
    setAttempt(undefined);
  };

  const rest = shown && goesOn(shown, half) ? restOf(shown, half) : undefined;
  // A warning of a losing push comes first.
  const goalAtPush = half?.move?.pushes.every(push => !push.loses) ? task.goal : undefined;

  if (!view) return error ? <p class="error">{error}</p> : <Loading />;
  return (
    <div class="board-screen lesson">
      <div class="column intro">
        <p class="note">
          <a href="/learn">Learn</a> · Lesson {number} of {LESSONS.length}
          {lesson.tasks.length > 1 && ` · Part ${index + 1} of ${lesson.tasks.length}`}
        </p>
        <h1 ref={heading} tabIndex={-1}>
          {lesson.title}
        </h1>
        <p>{task.text}</p>
      </div>
      <TurnBoard
        variant={view.variant}
        frame={view.frame}
        orientation={sideToMove(fen)}
        plays={view === start ? sideToMove(fen) : undefined}
        ending={view.ending}
        warnings
        idle={
          attempt &&
          (attempt.right ? { title: 'Well played', sign: 'check' } : { title: 'Not quite', sign: 'again' })
        }
        note={task.goal}
        help={rest ? `${capital(rest.text)}.` : goalAtPush}
        arrows={rest?.arrows}
        onHalfTurn={setHalf}
        onTurn={onTurn}
      />
      <div class={classes('card stack task', attempt && (attempt.right ? 'right' : 'wrong'))}>
        <p role="status" aria-label="Task">
          <Icon name={attempt ? (attempt.right ? 'check' : 'again') : 'summit'} />
          {attempt?.text ?? task.goal}
        </p>
        <div class="row" ref={onward}>
          {attempt?.right === false && (
            <Button kind="primary" onClick={() => setAttempt(undefined)}>
              Try again
            </Button>
          )}
          {!attempt?.right && (
            <Button icon="hint" onClick={() => void showSolution().catch(showError)}>
              Show me
            </Button>
          )}
          {attempt?.right && nextTask && (
            <Button kind="primary" onClick={goOn}>
              Go on
            </Button>
          )}
          {attempt?.right && !nextTask && (
            <a class="button primary" href={nextLesson ? `/learn/${nextLesson.slug}` : '/'}>
              {nextLesson ? `Next: ${nextLesson.title}` : 'Play a game'}
            </a>
          )}
        </div>
      </div>
    </div>
  );
}
