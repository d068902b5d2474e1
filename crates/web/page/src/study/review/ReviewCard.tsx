import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Color, Finding } from '../../api/types';
import { classes } from '../../lib/classes';
import { tagValue } from '../../lib/tags';
import { Button } from '../../ui/controls';
import { capital } from '../../ui/words';
import type { ToolProps } from '../model/tool';
import { endOf, lineFrom, ROOT, turnsOf } from '../model/tree';
import type { Study } from '../model/useStudy';
import { decisive, faultsOf } from './decisive';
import { Decisive, Faults, Why } from './Faults';
import { Graph } from './Graph';
import { OwnSide } from './OwnSide';
import { reviewedLine, type Reviewing } from './review';

const MOST_TURNS_DEEPER = 200;
const SIDES: Color[] = ['white', 'black'];
const MARKS = [
  ['inaccuracy', 'Inaccuracies'],
  ['mistake', 'Mistakes'],
  ['blunder', 'Blunders'],
] as const;

interface Props {
  draftKey: string;
  study: Study;
  reviewing: Reviewing;
  onGo: (id: number) => void;
  onRetry: (findings: Finding[]) => void;
  onPlay: ToolProps['onPlay'];
}

export function ReviewCard(props: Props): VNode | null {
  const { study, reviewing } = props;
  const { progress, error, start, deepen, stop } = reviewing;
  const card = useRef<HTMLElement>(null);
  const wasRunning = useRef(false);
  // Whoever watched the progress bar at the foot of the page is shown the report that replaces it.
  useLayoutEffect(() => {
    const watched = (card.current?.getBoundingClientRect().top ?? Infinity) < innerHeight;
    if (wasRunning.current && !progress && watched) card.current?.scrollIntoView({ block: 'nearest' });
    wasRunning.current = progress !== undefined;
  }, [progress]);
  const turns = turnsOf(lineFrom(study.tree, ROOT));
  if (study.stored?.engine_off || (!turns.length && !progress)) return null;
  const isFresh = study.review?.turns.join(' ') === turns.join(' ');
  return (
    <section ref={card} class="card column review" aria-label="Review">
      <h2>Review</h2>
      {progress ? (
        <>
          <progress value={progress.done} max={progress.total} aria-label="Review" />
          <p class="note">Judging the turns: {Math.floor((100 * progress.done) / progress.total)}%</p>
          <Button onClick={stop}>Stop</Button>
        </>
      ) : (
        <>
          {!isFresh && (
            <>
              <p class="note">
                {study.review
                  ? 'The main line has changed since this review.'
                  : 'Find which move, or which push, decided the game.'}
              </p>
              <Button icon="graph" kind="primary" onClick={start}>
                {study.review ? 'Review again' : 'Review the game'}
              </Button>
            </>
          )}
          {error && (
            <p class="error" role="alert">
              {error}
            </p>
          )}
          <Report {...props} onShown={() => card.current?.scrollIntoView({ block: 'start' })} />
          {isFresh && !study.review?.deeper && turns.length <= MOST_TURNS_DEEPER && (
            <Button icon="graph" onClick={deepen}>
              Review more deeply
            </Button>
          )}
          {isFresh && study.review?.deeper && <p class="note">This is the deeper review.</p>}
        </>
      )}
    </section>
  );
}

function Report({
  draftKey,
  study,
  onGo,
  onRetry,
  onPlay,
  onShown,
}: Props & { onShown: () => void }): VNode | null {
  const { review, tree, at } = study;
  if (!review) return null;
  const line = reviewedLine(study);
  const faults = faultsOf(review, line);
  // The result is that of the main line, which may have changed since the review.
  const point = decisive(review, faults, line.at(-1)?.id === endOf(tree).id ? tree.result : '*');
  const show = (id: number): void => {
    onGo(id);
    // The board and the reason may be far above this list.
    onShown();
    scrollTo({ top: 0 });
  };
  const shown = faults.find(({ node }) => node.id === at);
  const before = review.turns.slice(0, (shown?.finding.ply ?? 0) + 1);
  const of = (side: Color): Finding[] =>
    faults.filter(fault => fault.side === side).map(({ finding }) => finding);
  return (
    <>
      {shown && <Why fault={shown} onPlay={(turns, onward) => onPlay([...before, ...turns], onward)} />}
      {point ? <Decisive {...point} onShow={show} /> : <p class="note">The engine found no mistake.</p>}
      <Graph review={review} line={line} at={at} onGo={onGo} />
      {point && <Faults faults={faults} at={at} onShow={show} onRetry={onRetry} />}
      {point && (
        <div class="pair">
          {SIDES.map(side => (
            <Button key={side} disabled={!of(side).length} onClick={() => onRetry(of(side))}>
              Retry as {capital(side)}
            </Button>
          ))}
        </div>
      )}
      <OwnSide draftKey={draftKey} study={study} />
      <table class="accuracy">
        <thead>
          <tr>
            <td />
            {SIDES.map(side => (
              <th key={side} scope="col" class={side}>
                <bdi>{tagValue(tree.tags, capital(side)) || capital(side)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Accuracy</th>
            {SIDES.map(side => (
              <td key={side}>{review.accuracy[side]?.toFixed(0).concat('%') ?? '–'}</td>
            ))}
          </tr>
          {MARKS.map(([mark, label]) => (
            <tr key={mark}>
              <th scope="row">{label}</th>
              {SIDES.map(side => {
                const count = of(side).filter(finding => finding.mark === mark).length;
                return (
                  <td key={side} class={classes(count > 0 && `glyph ${mark}`)}>
                    {count}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
