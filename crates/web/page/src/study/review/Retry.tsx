import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../api/types';
import { navigate, useAddress } from '../../lib/router';
import { studiedLine } from '../model/tree';
import type { Study } from '../model/useStudy';
import { Exercise } from './Exercise';
import { betterNode, reviewedLine } from './review';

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
      line={studiedLine(study.tree, before.id, study.stored?.id)}
      finding={finding}
      before={before}
      played={mistake.frame.played}
      better={betterNode(study.tree, mistake, finding)?.frame.played}
      leaving="Back to the analysis"
      place={findings.length > 1 ? `Retry ${index + 1} of ${findings.length}` : 'Retry'}
      onNext={index + 1 < findings.length ? () => setIndex(index + 1) : undefined}
      onLeave={() => onLeave(mistake.id)}
    />
  );
}
