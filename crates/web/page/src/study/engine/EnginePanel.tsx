import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { Color, EngineLine, Reached } from '../../api/types';
import { MiniBoard } from '../../board/Piece';
import { classes } from '../../lib/classes';
import { useKeys } from '../../lib/hooks';
import { useStore } from '../../lib/store';
import { TurnText } from '../../turn/TurnText';
import { IconButton, Segmented, Switch } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { showError } from '../../ui/notices';
import { capital, opposite, resultLabel } from '../../ui/words';
import type { Node } from '../model/tree';
import { Score } from './Score';
import { type Engine, enginePreferences, LINE_COUNTS } from './useEngine';

interface Props {
  engine: Engine;
  node: Node;
  orientation: Color;
  onPlay: (turns: readonly Reached[]) => void;
}

function statusOf(
  { on, paused, topic, pending, answer }: Engine,
  { frame, ending }: Node,
  away: boolean,
): [string, string] {
  if (!on) return ['Engine', 'Off'];
  if (ending) return ['Engine', 'The game is over'];
  if (paused) return ['Engine', 'Busy with the review'];
  const title = {
    moves: 'Engine',
    pushes: `Pushes after ${pending?.move.written ?? ''}`,
    threat: `${capital(opposite(frame.side))}’s threat`,
  }[topic];
  if (away && !answer?.done) return [title, 'Reconnecting…'];
  if (answer?.is_exact) return [title, 'Endgame tables'];
  return [title, answer ? (answer.depth ? `Depth ${answer.depth}` : '') : 'Thinking…'];
}

export function EnginePanel({ engine, node, orientation, onPlay }: Props): VNode {
  const { allowed, on, paused, topic, answer, error, deepen, toggleThreat } = engine;
  const preferences = useStore(enginePreferences);
  const away = useStore(backend.away);
  const [adjusting, setAdjusting] = useState(false);
  const [preview, setPreview] = useState<{ fen: string; at: number }>();
  const toggle = (): void => enginePreferences.change({ on: !on });
  useKeys(allowed ? { l: toggle, x: toggleThreat } : {});

  if (!allowed) {
    return (
      <section class="card engine-off" aria-label="Engine">
        <Icon name="engine" />
        <p>
          <strong>The engine is off until this game ends.</strong>{' '}
          <span class="note">Turns that you try here are not played in it.</span>
        </p>
      </section>
    );
  }

  const searching = on && !paused;
  const [title, status] = statusOf(engine, node, away);
  const score = node.ending ? resultLabel(node.ending.result) : answer?.lines[0]?.standing.score;
  const remark = error ?? answer?.notice;
  const rows = { moves: preferences.lines, pushes: engine.pending?.move.pushes.length ?? 0, threat: 1 }[
    topic
  ];
  const play = (turns: readonly Reached[]): void => {
    try {
      onPlay(turns);
    } catch (cause) {
      showError(cause);
    }
  };
  return (
    <section
      class={classes('card engine', topic, searching && !answer?.done && !error && 'working')}
      aria-label="Engine"
    >
      <div class="engine-head">
        <div class="switch">
          <input
            type="checkbox"
            role="switch"
            aria-label="Engine"
            title="Engine (L)"
            checked={on}
            onChange={toggle}
          />
        </div>
        {on && <strong class="score">{score ?? '…'}</strong>}
        <p>
          <strong>{title}</strong> <span class="note">{status}</span>
        </p>
        {deepen && !remark && <IconButton icon="plus" label="Search deeper" onClick={deepen} />}
        <IconButton
          icon="threat"
          label="Show the threat"
          pressed={topic === 'threat'}
          disabled={!searching || topic === 'pushes'}
          onClick={toggleThreat}
        />
        <IconButton
          icon="settings"
          label="Engine settings"
          pressed={adjusting}
          onClick={() => setAdjusting(!adjusting)}
        />
      </div>
      {adjusting && (
        <div class="engine-settings stack">
          <Segmented
            label="Lines"
            value={preferences.lines}
            options={LINE_COUNTS.map(value => ({ value, label: value }))}
            onChange={lines => enginePreferences.change({ lines })}
          />
          <Switch
            label="Arrows on the board"
            checked={preferences.arrows}
            onChange={arrows => enginePreferences.change({ arrows })}
          />
        </div>
      )}
      {searching && remark && <p class={error ? 'error' : 'note'}>{remark}</p>}
      {searching && !remark && (
        <ol
          class="engine-lines"
          aria-label={topic === 'moves' ? 'Best lines' : title}
          onPointerLeave={() => setPreview(undefined)}
        >
          {Array.from({ length: answer?.lines.length ?? rows }, (_, index) => (
            <li key={index}>
              {answer?.lines[index] && (
                <Line
                  line={answer.lines[index]}
                  onPlay={topic === 'threat' ? undefined : play}
                  onPreview={fen => setPreview({ fen, at: node.id })}
                />
              )}
            </li>
          ))}
        </ol>
      )}
      {searching && preview?.at === node.id && (
        <div class="preview">
          <MiniBoard fen={preview.fen} orientation={orientation} />
        </div>
      )}
    </section>
  );
}

interface LineProps {
  line: EngineLine;
  /** Missing for a line that cannot be played here. */
  onPlay?: (turns: readonly Reached[]) => void;
  onPreview: (fen: string) => void;
}

function Line({ line: { standing, turns }, onPlay, onPreview }: LineProps): VNode {
  const Turn = onPlay ? 'button' : 'span';
  return (
    <>
      <Score of={standing} />
      {turns.map(
        ({ frame }, index) =>
          frame.played && (
            <Turn
              key={index}
              class="turn"
              tabIndex={index && onPlay ? -1 : undefined}
              onClick={() => onPlay?.(turns.slice(0, index + 1))}
              onPointerMove={(event: PointerEvent) => event.pointerType === 'mouse' && onPreview(frame.fen)}
            >
              <TurnText played={frame.played} number={index ? 'white' : 'always'} />
            </Turn>
          ),
      )}
    </>
  );
}
