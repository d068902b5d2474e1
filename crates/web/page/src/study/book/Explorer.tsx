import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { BookRow } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { TurnText } from '../../turn/TurnText';
import { drillAddress } from '../../ui/addresses';
import { Button, LinkButton } from '../../ui/controls';
import { capital, count, splitVariant, trapText } from '../../ui/words';
import { Score } from '../engine/Score';
import type { ToolProps } from '../model/tool';
import { useFromTop } from '../model/useFromTop';
import { usePointing } from '../model/usePointing';

/** Past these, only the turns that games have played are shown, until the rest are asked for. */
const FIRST_ROWS = 12;
/** A narrower share of the bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 20;

const SIDES = ['white', 'black'] as const;

const gamesOf = ({ white_wins, draws, black_wins }: BookRow): number => white_wins + draws + black_wins;

/** The opening book's turns in the position, or its pushes after the move that has been made. */
export function Explorer(tool: ToolProps): VNode {
  const { line, pending, onPlay } = tool;
  const key = JSON.stringify(line);
  const { value, error } = useAnswer(key, signal => backend.book(line, signal));
  // The last answer stands until the next comes, so that the table neither flickers nor drops the focus.
  const last = useRef(value);
  last.current = error ? undefined : (value ?? last.current);
  const point = usePointing(tool, Boolean(value));
  const list = useFromTop<HTMLTableElement>(last.current, pending?.move);
  const [unfolded, setUnfolded] = useState<string>();
  const { base, enPassant } = splitVariant(line.variant);

  if (error) return <p class="explorer-note error">{error}</p>;
  if (!last.current) return <p class="explorer-note note">Looking in the book…</p>;
  const turns = pending?.move.pushes.map(push => push.end.turn);
  const rows = last.current.rows.filter(({ played }) => turns?.includes(played.turn) ?? true);
  if (!rows.length) {
    const missing = `This ${pending && last.current.rows.length ? 'move' : 'position'} is not in the book.`;
    return <p class="explorer-note note">{base.endsWith('960') ? 'There is no book for 960.' : missing}</p>;
  }

  const shown = rows.filter((row, index) => index < FIRST_ROWS || gamesOf(row) > 0 || unfolded === key);
  return (
    <>
      {last.current.trap && (
        <p class="explorer-trap" role="status">
          <strong>A trap.</strong> {trapText(last.current.trap)}
        </p>
      )}
      <table ref={list} class="explorer" aria-busy={!value} onPointerLeave={() => point()}>
        <thead>
          <tr>
            <th>Turn</th>
            <th>Score</th>
            <th>Games</th>
            <th>White, draw, Black</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <tr
              key={index}
              data-meaning={row.played.turn}
              onClick={() => value && onPlay([...line.turns, row.played.turn])}
              onPointerMove={event => event.pointerType === 'mouse' && point(row.played)}
            >
              <td>
                <button type="button" class="turn" onFocus={() => point(row.played)} onBlur={() => point()}>
                  <TurnText played={row.played} number="never" />
                </button>
                {row.trap && (
                  <span class="trap" title={trapText(row.trap)}>
                    Sets a trap
                  </span>
                )}
              </td>
              <td>{row.standing && <Score of={row.standing} />}</td>
              <td>{gamesOf(row) > 0 && gamesOf(row).toLocaleString()}</td>
              <td>{gamesOf(row) > 0 && <ResultsBar row={row} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="explorer-note">
        {shown.length < rows.length && (
          <Button kind="quiet" icon="plus" onClick={() => setUnfolded(key)}>
            {count(rows.length - shown.length, 'more turn')}
          </Button>
        )}
        <p class="drills">
          {SIDES.map(side => (
            <LinkButton
              key={side}
              kind="quiet"
              icon="again"
              to={drillAddress(side, line)}
              label={`Drill as ${capital(side)}`}
            />
          ))}
        </p>
        <p class="note">The engine’s games against itself{enPassant ? '' : ', played with en passant'}.</p>
      </div>
    </>
  );
}

function ResultsBar({ row }: { row: BookRow }): VNode {
  const shares = Object.entries({ white: row.white_wins, drawn: row.draws, black: row.black_wins });
  const label = `White won ${row.white_wins}, ${row.draws} drawn, Black won ${row.black_wins}`;
  return (
    <div class="results-bar" role="img" aria-label={label} title={label}>
      {shares.map(([name, games]) => {
        const percent = Math.round((100 * games) / gamesOf(row));
        return (
          <span key={name} class={name} style={{ flexGrow: games }}>
            {percent >= LEAST_LABELLED_PERCENT && `${percent}%`}
          </span>
        );
      })}
    </div>
  );
}
