import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { Color } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { ownColor } from '../../game/players';
import { useLatest } from '../../lib/hooks';
import { comesBack, keepGame, ownMistakes, type ReviewedGame, reviewedGame } from '../../training/mistakes';
import { Segmented } from '../../ui/controls';
import { count } from '../../ui/words';
import type { Study } from '../model/useStudy';
import { faultsOf } from './decisive';
import { reviewedLine } from './review';

type Side = Color | '';

const SIDES = [
  { value: 'white', label: 'White' },
  { value: 'black', label: 'Black' },
  { value: '', label: 'Neither' },
] as const;

function lineOf(study: Study): string {
  return [study.tree.variant, reviewedLine(study)[0]?.frame.fen, ...(study.review?.turns ?? [])].join(' ');
}

function keep(id: string, study: Study, side: Side): ReviewedGame | undefined {
  const line = reviewedLine(study);
  const own = study.review ? faultsOf(study.review, line).filter(fault => fault.side === side) : [];
  const mistakes = own.flatMap(
    ({ finding: { ply, mark, blame, phase, advice, answers, reason }, node, loss }) => {
      const [fen, played] = [line[ply]?.frame.fen, node.frame.played?.turn];
      return fen && played && phase
        ? [{ fen, played, mark, blame, phase, loss, advice, answers, reason }]
        : [];
    },
  );
  return keepGame(id, { side, variant: study.tree.variant, line: lineOf(study) }, mistakes);
}

/** Keeps the player's own faults for training. In a game that was played here, their side is known. */
export function OwnSide({ draftKey, study }: { draftKey: string; study: Study }): VNode {
  const { stored, review } = study;
  const id = draftKey.replace('avalanche.study.', '');
  const [chosen, setChosen] = useState(() => reviewedGame(id, lineOf(study))?.side);
  const isPlayed = stored !== undefined && stored.kind !== 'record' && chosen === undefined;
  const seat = useAnswer(isPlayed ? stored.id : null, () => backend.screen(stored?.id ?? '')).value;
  const side = chosen ?? (seat && ownColor(seat));
  const [returning, setReturning] = useState<number | 'unkept'>(0);
  const latest = useLatest(study);

  useLayoutEffect(() => {
    if (side === undefined) return;
    const kept = keep(id, latest.current, side);
    setReturning(kept ? ownMistakes(kept).filter(comesBack).length : 'unkept');
  }, [id, side, review, latest]);

  return (
    <>
      <Segmented<Side | 'unknown'>
        class="own-side"
        label="I played"
        value={side ?? 'unknown'}
        options={SIDES}
        onChange={side => side !== 'unknown' && setChosen(side)}
      />
      <p class="note">
        {returning === 'unkept' ? (
          'This browser cannot keep your mistakes.'
        ) : returning ? (
          <a href="/puzzles/mistakes">{count(returning, 'mistake')} to train</a>
        ) : (
          'Your own mistakes come back as puzzles.'
        )}
      </p>
    </>
  );
}
