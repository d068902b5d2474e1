import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import { fetchPosition } from '../../api/positions';
import type { BlameName, Finding, Reached } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { classes } from '../../lib/classes';
import { navigate, useAddress } from '../../lib/router';
import { turnArrows } from '../../turn/pictures';
import { TurnBoard } from '../../turn/TurnBoard';
import { Advice, TurnText } from '../../turn/TurnText';
import { Button } from '../../ui/controls';
import { capital } from '../../ui/words';
import { type Node, studiedLine } from '../model/tree';
import type { Study } from '../model/useStudy';
import { betterNode, reviewedLine } from './review';

const FAULTS: Record<BlameName, string> = {
  choice: 'Another choice is better.',
  move: 'There is a better move.',
  push: 'The move is good, but another push is better.',
};

/** The mistakes being retried, if any. They are kept in the address, so that Back leaves them. */
export function useRetrying(study: Study): [Finding[] | undefined, (findings: Finding[]) => void] {
  const { pathname, search, hash } = useAddress();
  const plies = new URLSearchParams(hash.slice(1)).get('retry')?.split(',') ?? [];
  const asked = study.review?.findings.filter(({ ply }) => plies.includes(String(ply))) ?? [];
  const findings = asked.filter(({ ply }) => reviewedLine(study)[ply + 1]);
  const retry = (next: Finding[]): void =>
    navigate(pathname + search + (next.length ? `#retry=${next.map(({ ply }) => ply).join()}` : ''));
  return [findings.length ? findings : undefined, retry];
}

interface Props {
  study: Study;
  findings: readonly Finding[];
  onLeave: (at: number) => void;
}

/** Sets each mistake again, with the engine and the rest of the game out of sight. */
export function Retry({ study, findings, onLeave }: Props): VNode | null {
  const [index, setIndex] = useState(0);
  const finding = findings[index];
  const [before, mistake] = reviewedLine(study).slice(finding?.ply);
  if (!finding || !before || !mistake) return null;
  return (
    <Exercise
      key={index}
      {...{ study, finding, before, mistake }}
      place={findings.length > 1 ? `Retry ${index + 1} of ${findings.length}` : 'Retry'}
      onNext={index + 1 < findings.length ? () => setIndex(index + 1) : undefined}
      onLeave={() => onLeave(mistake.id)}
    />
  );
}

type Status = [title: string, text: string, tone?: string];

interface ExerciseProps {
  study: Study;
  finding: Finding;
  before: Node;
  mistake: Node;
  place: string;
  onNext?: () => void;
  onLeave: () => void;
}

function Exercise({ study, finding, before, mistake, place, onNext, onLeave }: ExerciseProps): VNode {
  const { tree, stored } = study;
  const [tried, setTried] = useState<Reached>();
  const [revealed, setRevealed] = useState(false);
  const line = useMemo(() => studiedLine(tree, before.id, stored?.id), [tree, before, stored]);
  const card = useRef<HTMLElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, []);
  const played = mistake.frame.played;
  const turn = tried?.frame.played?.turn;
  const { value: verdict, error } = useAnswer(turn ?? null, signal =>
    backend.judgeRetry(
      { line, turn: turn ?? '', played: played?.turn ?? '', answers: finding.answers },
      signal,
    ),
  );
  const side = before.frame.side;
  const better = betterNode(tree, mistake, finding)?.frame.played;
  const finished = revealed || verdict?.solved === true;

  const hasFailed = Boolean(error) || verdict?.solved === false;
  const shown = verdict?.refutation ?? tried;
  const reply = verdict?.refutation?.frame.played;
  // The way on takes the focus, so that Enter follows it.
  useLayoutEffect(() => {
    card.current?.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
  }, [hasFailed, finished]);

  const words = (): Status => {
    if (revealed) return ['The answer', `${finding.advice}.`];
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
        variant={tree.variant}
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
          <strong>{title}</strong> <Advice text={text} />
        </p>
        <div class="row">
          {finished ? (
            <Button kind="primary" onClick={onNext ?? onLeave}>
              {onNext ? 'Next position' : 'Back to the analysis'}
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
            Back to the analysis
          </Button>
        )}
      </section>
    </div>
  );
}
