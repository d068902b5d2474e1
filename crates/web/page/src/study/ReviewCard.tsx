import type { VNode } from 'preact';
import type { Color, Finding } from '../api/types';
import { tagValue } from '../games/archive';
import { classes } from '../lib/classes';
import { capital } from '../lib/words';
import { Button, IconButton } from '../ui/controls';
import { Graph } from './Graph';
import { VERDICTS } from './remarks';
import { reviewedLine, type Reviewing } from './review';
import { lineFrom, ROOT, turnsOf } from './tree';
import { TurnText } from './TurnText';
import type { Study } from './useStudy';

const SIDES: Color[] = ['white', 'black'];
const MARKS = [
  ['inaccuracy', 'Inaccuracies'],
  ['mistake', 'Mistakes'],
  ['blunder', 'Blunders'],
] as const;

interface Props {
  study: Study;
  reviewing: Reviewing;
  onGo: (id: number) => void;
  onRetry: (findings: Finding[]) => void;
}

export function ReviewCard(props: Props): VNode | null {
  const { study, reviewing } = props;
  const { progress, error, start, stop } = reviewing;
  const turns = turnsOf(lineFrom(study.tree, ROOT));
  if (study.stored?.engine_off || (!turns.length && !progress)) return null;
  const isFresh = study.review?.turns.join(' ') === turns.join(' ');
  return (
    <section class="card review" aria-label="Review">
      <h2>Review</h2>
      {progress ? (
        <>
          <progress value={progress.done} max={progress.total} aria-label="Turns judged" />
          <p class="note">
            {progress.done} of {progress.total} turns judged
          </p>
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
          <Report {...props} />
        </>
      )}
    </section>
  );
}

function Report({ study, onGo, onRetry }: Props): VNode | null {
  const { review, tree, at } = study;
  if (!review) return null;
  const line = reviewedLine(study);
  const findings = review.findings.filter(({ ply }) => line[ply + 1]);
  const show = (id: number): void => {
    onGo(id);
    // On a narrow screen the board is far above this list.
    scrollTo({ top: 0 });
  };
  const of = (side: Color): Finding[] => findings.filter(({ ply }) => line[ply]?.frame.side === side);
  return (
    <>
      <Graph review={review} line={line} at={at} onGo={onGo} />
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
      {!findings.length && <p class="note">The engine found no mistake.</p>}
      {findings.length > 0 && (
        <div class="pair">
          {SIDES.map(side => (
            <Button key={side} disabled={!of(side).length} onClick={() => onRetry(of(side))}>
              Retry as {capital(side)}
            </Button>
          ))}
        </div>
      )}
      {findings.length > 0 && (
        <ol class="findings" aria-label="Mistakes">
          {findings.map(finding => {
            const { ply, mark, blame } = finding;
            const node = line[ply + 1];
            return (
              node?.frame.played && (
                <li key={ply}>
                  <button
                    type="button"
                    class="turn"
                    aria-current={node.id === at || undefined}
                    onClick={() => show(node.id)}
                  >
                    <span>
                      <TurnText played={node.frame.played} number="always" />
                      <b class={`glyph ${mark}`}>{VERDICTS.find(({ tone }) => tone === mark)?.symbol}</b>
                    </span>
                    <span class={`badge blame-${blame}`}>{blame}</span>
                  </button>
                  <IconButton
                    icon="again"
                    label={`Retry ${node.frame.played.written}`}
                    onClick={() => onRetry([finding])}
                  />
                </li>
              )
            );
          })}
        </ol>
      )}
    </>
  );
}
