import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../api/types';
import { Advice, TurnText } from '../../turn/TurnText';
import { Written } from '../../turn/Written';
import { Button, IconButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { GLYPHS } from '../model/annotations';
import { explanation, type Fault, type TurningPoint, worstFirst } from './decisive';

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
          <Advice text={explanation(fault.finding)} />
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

interface WhyProps {
  fault: Fault;
  /** Plays these turns after the fault, and adds the rest for Next to follow. */
  onPlay: (turns: string[], onward: string[]) => void;
}

/** The reason for the fault on the board, and the best play after it. */
export function Why({ fault, onPlay }: WhyProps): VNode {
  const line = fault.finding.refutation ?? [];
  const turns = line.map(({ turn }) => turn);
  return (
    <div class="why" role="group" aria-label="Why">
      <p>
        <MarkedTurn fault={fault} /> <Advice text={explanation(fault.finding)} />
      </p>
      {line.length > 0 && (
        <p>
          <span class="note">Best play after it:</span>{' '}
          {line.map(({ turn, written }, index) => (
            <button
              key={index}
              type="button"
              class="turn"
              onClick={() => onPlay(turns.slice(0, index + 1), turns.slice(index + 1))}
            >
              <Written written={written} pushed={written.includes('/') && turn.includes(',')} />
            </button>
          ))}
        </p>
      )}
    </div>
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
