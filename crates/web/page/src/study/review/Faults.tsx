import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../api/types';
import { Advice, TurnText } from '../../turn/TurnText';
import { Button, IconButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { GLYPHS } from '../model/annotations';
import { type Fault, type TurningPoint, worstFirst } from './decisive';

const WORST_SHOWN = 3;

function MarkedTurn({ fault: { node, finding } }: { fault: Fault }): VNode {
  return (
    <span>
      {node.frame.played && <TurnText played={node.frame.played} number="always" />}
      <b class={`glyph ${finding.mark}`}>{GLYPHS.find(({ tone }) => tone === finding.mark)?.symbol}</b>
    </span>
  );
}

/** What decided the game, and the way there. */
export function Decisive({
  title,
  fault,
  runnerUp,
  onShow,
}: TurningPoint & { onShow: (id: number) => void }): VNode {
  return (
    <>
      <button type="button" class={`decisive ${fault.finding.mark}`} onClick={() => onShow(fault.node.id)}>
        <strong>{title}</strong> <MarkedTurn fault={fault} />{' '}
        <small>
          <Advice text={`${fault.finding.advice}.`} />
        </small>
        <Icon name="next" />
      </button>
      {runnerUp && (
        <p class="note unsure">
          The engine is not sure:{' '}
          <button type="button" class="turn" onClick={() => onShow(runnerUp.node.id)}>
            <MarkedTurn fault={runnerUp} />
          </button>{' '}
          may have mattered as much.
        </p>
      )}
    </>
  );
}

interface ListProps {
  faults: readonly Fault[];
  at: number;
  onShow: (id: number) => void;
  onRetry: (findings: Finding[]) => void;
}

/** The worst few faults, or on request all of them in the order of the game. */
export function Faults({ faults, at, onShow, onRetry }: ListProps): VNode {
  const [all, setAll] = useState(false);
  return (
    <div class="findings">
      <ol aria-label={all ? 'Faults' : 'Worst faults'}>
        {(all ? faults : worstFirst(faults).slice(0, WORST_SHOWN)).map(fault => {
          const { finding, node } = fault;
          return (
            <li key={finding.ply}>
              <button
                type="button"
                class="turn"
                aria-current={node.id === at || undefined}
                onClick={() => onShow(node.id)}
              >
                <MarkedTurn fault={fault} /> <small>wrong {finding.blame}</small>
              </button>
              <IconButton
                icon="again"
                label={`Retry ${node.frame.played?.written ?? ''}`}
                onClick={() => onRetry([finding])}
              />
            </li>
          );
        })}
      </ol>
      {faults.length > WORST_SHOWN && (
        <Button kind="quiet" icon={all ? 'promote' : 'plus'} onClick={() => setAll(!all)}>
          {all ? 'Show only the worst' : `Show all ${faults.length} faults`}
        </Button>
      )}
    </div>
  );
}
