import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { TableAnswer, TableOutcome, TableResult, TableRow } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { useStore } from '../../lib/store';
import { TableMaker } from '../../settings/TableMaker';
import { TurnText } from '../../turn/TurnText';
import { Button } from '../../ui/controls';
import { capital, opposite } from '../../ui/words';
import type { ToolProps } from '../model/tool';
import type { Node } from '../model/tree';
import { useFromTop } from '../model/useFromTop';
import { usePointing } from '../model/usePointing';

const MOST_MEN = 5;
const GROUPS: Record<TableOutcome, string> = { win: 'Winning', draw: 'Drawing', loss: 'Losing' };

/** Whether a position has so few men that a table could hold it. */
export function isEnding({ frame }: Node): boolean {
  return frame.fen.replace(/ .*|[^a-z]/gi, '').length <= MOST_MEN;
}

function label({ outcome, moves }: TableResult): string {
  if (moves === null) return 'Draw';
  return moves ? `${capital(outcome)} in ${moves}` : `${outcome === 'win' ? 'Wins' : 'Loses'} at once`;
}

function verdict({ outcome, moves }: TableResult, { frame: { side } }: Node): string {
  if (moves === null) return 'A draw with best play';
  return `${capital(outcome === 'win' ? side : opposite(side))} wins ${moves ? `in ${moves}` : 'at once'}`;
}

/** Every turn with its exact result, or the pushes after the move that has been made. */
export function Endings(tool: ToolProps): VNode {
  const { line, node, pending, onPlay } = tool;
  const [made, setMade] = useState(0);
  const [tries, setTries] = useState(0);
  const ask = async (signal: AbortSignal): Promise<[TableAnswer, Node]> => [
    await backend.endings(line, signal),
    node,
  ];
  const { value, error, last } = useAnswer(JSON.stringify([line, made, tries]), ask);
  const point = usePointing(tool, Boolean(value));
  const list = useFromTop<HTMLDivElement>(last, pending?.move);
  const away = useStore(backend.away);

  if (error) {
    return (
      <div class="explorer-note stack">
        <p class="error">{error}</p>
        <Button onClick={() => setTries(tries + 1)}>Try again</Button>
      </div>
    );
  }
  if (!last || (away && !value))
    return <p class="explorer-note note">{away ? 'Waiting for the network…' : 'Looking in the tables…'}</p>;
  // The last answer stands until the next comes, so that the list neither flickers nor drops the focus.
  const [answer, answered] = last;
  if (answer.type === 'none') return <p class="explorer-note note">The game is over.</p>;
  if (answer.type === 'lacking') return <Lacking {...answer} onMade={setMade} />;

  const turns = pending?.move.pushes.map(push => push.end.turn);
  const rows = answer.rows.filter(({ played }) => turns?.includes(played.turn) ?? true);
  const group = (outcome: string): TableRow[] => rows.filter(({ result }) => result.outcome === outcome);
  const groups = Object.entries(GROUPS).filter(([outcome]) => group(outcome).length);
  return (
    <div ref={list} class="endings" aria-busy={!value} onPointerLeave={() => point()}>
      <p class="endings-verdict">
        <strong>{verdict(answer.result, answered)}</strong>
        {answer.result.is_long && <span class="note">unless the fifty-move rule comes first</span>}
        {answer.ignores_castling && <span class="note">if nobody castles</span>}
      </p>
      {groups.map(([outcome, name]) => (
        <section key={outcome} aria-label={name}>
          <ul>
            {group(outcome).map(({ played, result }, index) => (
              <li key={index}>
                <button
                  type="button"
                  data-meaning={played.turn}
                  onClick={() => value && onPlay([...line.turns, played.turn])}
                  onPointerMove={event => event.pointerType === 'mouse' && point(played)}
                  onFocus={() => point(played)}
                  onBlur={() => point()}
                >
                  <span class="turn">
                    <TurnText played={played} number="never" />
                  </span>
                  <span class={`table-result ${result.outcome}`}>
                    {label(result)}
                    {result.is_long && '*'}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
      {rows.some(({ result }) => result.is_long) && (
        <p class="explorer-note note">* The fifty-move rule may come first.</p>
      )}
    </div>
  );
}

type LackingProps = Extract<TableAnswer, { type: 'lacking' }> & { onMade: (tables: number) => void };

function Lacking({ material, is_usual, refusal, onMade }: LackingProps): VNode {
  const { tables } = backend.hosting ?? {};
  return (
    <div class="explorer-note stack endings-lacking">
      <p class={refusal ? 'error' : 'note'}>
        {refusal
          ? `The table ${material} ${refusal}.`
          : `This position needs the table ${material}, which ${tables ? 'has not been made' : 'this site does not have'}.`}
      </p>
      {tables && is_usual && <TableMaker tables={tables} mends={Boolean(refusal)} onMade={onMade} />}
      {tables && !is_usual && (
        <p class="note">
          A table of five men takes minutes or hours. On the server’s computer, run{' '}
          <code>avalanche-chess endings build {material}</code>. If the server was given a data folder, name
          the <code>endings</code> folder in it with <code class="unbroken">--dir</code>.
        </p>
      )}
    </div>
  );
}
