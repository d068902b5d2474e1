import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { fetchPosition } from '../../api/positions';
import type { BlameName, Finding, Played, Reached, StudiedLine } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { classes } from '../../lib/classes';
import { useLatest } from '../../lib/hooks';
import { turnArrows } from '../../turn/pictures';
import { TurnBoard } from '../../turn/TurnBoard';
import { Advice, TurnText } from '../../turn/TurnText';
import { Button } from '../../ui/controls';
import { capital } from '../../ui/words';
import { explanation } from './decisive';

const FAULTS: Record<BlameName, string> = {
  choice: 'Another choice is better.',
  move: 'There is a better move.',
  push: 'The move is good, but another push is better.',
};

type Status = [title: string, text: string, tone?: string];

interface ExerciseProps {
  /** The way to the position before the mistake. */
  line: StudiedLine;
  finding: Pick<Finding, 'mark' | 'advice' | 'answers' | 'reason'>;
  before: Reached;
  played: Played | null;
  better?: Played | null;
  place: string;
  /** The words for `onLeave`. */
  leaving: string;
  /** Told of the first verdict, or that the answer was asked for. It may give a sentence to add. */
  onSettled?: (isSolved: boolean) => string;
  onNext?: () => void;
  onLeave: () => void;
}

/** One mistake, set again. */
export function Exercise(props: ExerciseProps): VNode {
  const { line, finding, before, played, better, place, leaving, onNext, onLeave } = props;
  const [tried, setTried] = useState<Reached>();
  const [revealed, setRevealed] = useState(false);
  const card = useRef<HTMLElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, []);
  const turn = tried?.frame.played?.turn;
  const { value: verdict, error } = useAnswer(turn ?? null, signal =>
    backend.judgeRetry(
      { line, turn: turn ?? '', played: played?.turn ?? '', answers: finding.answers },
      signal,
    ),
  );
  const side = before.frame.side;
  const finished = revealed || verdict?.solved === true;

  const [sequel, setSequel] = useState<string>();
  const latest = useLatest(props);
  const outcome = revealed ? false : verdict?.solved;
  useLayoutEffect(() => {
    if (outcome !== undefined && sequel === undefined) setSequel(latest.current.onSettled?.(outcome) ?? '');
  }, [outcome, sequel, latest]);

  const hasFailed = Boolean(error) || verdict?.solved === false;
  const shown = verdict?.refutation ?? tried;
  const reply = verdict?.refutation?.frame.played;
  // The way on takes the focus, so that Enter follows it.
  useLayoutEffect(() => {
    card.current?.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
  }, [hasFailed, finished]);

  const words = (): Status => {
    if (revealed) return ['The answer', explanation(finding)];
    if (!tried) return [`Find a better turn for ${capital(side)}`, 'Both the move and the push count.'];
    if (error) return ['No verdict', error, 'failed'];
    if (!verdict) return ['Judging…', 'The engine is looking at your turn.'];
    const written = tried.frame.played?.written ?? '';
    if (verdict.solved) return ['Well found', `${written} puts it right.`, 'solved'];
    const answer = reply ? `${capital(reply.side)} answers ${reply.written}. ` : '';
    if (turn === played?.turn) return ['That was the game', `${answer}Look for something else.`, 'failed'];
    return [`Not ${written}`, answer + FAULTS[verdict.blame ?? 'move'], 'failed'];
  };
  const [title, text, tone] = words();
  const reveal = (): void => {
    setTried(undefined);
    setRevealed(true);
  };
  const faint = played ? turnArrows(played).map(arrow => ({ ...arrow, kind: 'faint' as const })) : [];

  return (
    <div class="board-screen retry">
      <TurnBoard
        variant={line.variant}
        frame={(shown ?? before).frame}
        ending={shown?.ending}
        orientation={side}
        plays={tried || revealed ? undefined : 'both'}
        unaided
        idle={{
          title: shown
            ? `${reply ? capital(reply.side) : 'You'} played ${shown.frame.played?.written ?? ''}`
            : `Better is ${better?.written ?? 'another turn'}`,
          sign: tone === 'solved' ? 'check' : (reply?.side ?? side),
        }}
        arrows={tried ? [] : revealed && better ? turnArrows(better) : faint}
        onTurn={async end => setTried(await fetchPosition({ ...line, turns: [...line.turns, end.turn] }))}
      />
      <section ref={card} class="card stack" aria-label="Retry">
        <p class="note">{place}</p>
        <h1 ref={heading} tabIndex={-1}>
          {played && <TurnText played={played} number="always" />} was{' '}
          {finding.mark === 'inaccuracy' ? 'an' : 'a'}{' '}
          <span class={`glyph ${finding.mark}`}>{finding.mark}</span>
        </h1>
        <p class={classes('retry-state', tone)} role="status">
          <strong>{title}</strong> <Advice text={finished && sequel ? `${text} ${sequel}` : text} />
        </p>
        <div class="row">
          {finished ? (
            <Button kind="primary" onClick={onNext ?? onLeave}>
              {onNext ? 'Next position' : leaving}
            </Button>
          ) : (
            <>
              {hasFailed && (
                <Button kind="primary" onClick={() => setTried(undefined)}>
                  Try again
                </Button>
              )}
              <Button onClick={reveal}>Show the answer</Button>
              {onNext && <Button onClick={onNext}>Skip</Button>}
            </>
          )}
        </div>
        {(!finished || onNext) && (
          <Button icon="previous" kind="quiet" onClick={onLeave}>
            {leaving}
          </Button>
        )}
      </section>
    </div>
  );
}
