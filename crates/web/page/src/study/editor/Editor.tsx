import type { Api } from '@lichess-org/chessground/api';
import { write } from '@lichess-org/chessground/fen';
import type { Key, Piece as BoardPiece } from '@lichess-org/chessground/types';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { Color, Role } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { Board } from '../../board/Board';
import { Piece } from '../../board/Piece';
import { classes } from '../../lib/classes';
import { errorText } from '../../lib/errors';
import { useKeys, useLatest } from '../../lib/hooks';
import { queryOf } from '../../lib/query';
import { navigate, stillHere, useTitle } from '../../lib/router';
import { Button, IconButton, Segmented, Select } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { showError } from '../../ui/notices';
import { capital, EVERY_VARIANT, opposite } from '../../ui/words';
import { fieldsOf, hasRight, piecesOf, withField, withRight } from './fenText';

const EMPTY = '8/8/8/8/8/8/8/8 w - - 0 1';
const ROLES: Role[] = ['king', 'queen', 'rook', 'bishop', 'knight', 'pawn'];
const SIDES = (['white', 'black'] as const).map(color => ({ value: color[0], label: capital(color) }));
const RIGHTS = [
  ['K', 'White, h-side'],
  ['Q', 'White, a-side'],
  ['k', 'Black, h-side'],
  ['q', 'Black, a-side'],
] as const;

type Tool = 'hand' | 'trash' | BoardPiece;

const isSame = (one?: Tool, other?: Tool): boolean =>
  typeof one === 'object' && typeof other === 'object'
    ? one.color === other.color && one.role === other.role
    : one === other;

/** The position is kept in the address, so that Back and a reload return to it. */
export function Editor({ query }: { query: URLSearchParams }): VNode {
  useTitle('Set up a position');
  const variant = query.get('variant') ?? 'standard';
  const given = query.get('fen') ?? undefined;
  const orientation: Color = query.get('color') === 'black' ? 'black' : 'white';
  // Such as a problem's stipulation.
  const carried = Object.fromEntries(query);
  const [tool, setTool] = useState<Tool>('hand');
  const ground = useRef<Api>(null);

  const { last: legality, error } = useAnswer(`${variant} ${given ?? '?'}`, () =>
    backend.legality({ variant, fen: given }),
  );
  const fen = given ?? legality?.fen ?? EMPTY;

  const set = (fields: Record<string, string>): void => {
    const next = new URLSearchParams({ ...carried, variant, fen, color: orientation, ...fields });
    navigate(`/analysis/editor?${next.toString()}`, { replace: true });
  };
  const place = useLatest((placement: string): void => set({ fen: withField(fen, 'placement', placement) }));
  useLayoutEffect(() => {
    const api = ground.current;
    api?.set({ draggable: { deleteOnDropOff: true }, events: { change: () => place.current(api.getFen()) } });
  }, [place]);

  const paint = (square: string): void => {
    if (tool === 'hand') return;
    const pieces = piecesOf(fen);
    if (tool === 'trash' || isSame(pieces.get(square as Key), tool)) pieces.delete(square as Key);
    else pieces.set(square as Key, tool);
    place.current(write(pieces));
  };
  const flip = (): void => set({ color: opposite(orientation) });
  useKeys({ f: flip });
  const palette = (color: Color, extra: 'hand' | 'trash'): VNode => (
    <div class="palette" role="group" aria-label={`${capital(color)} pieces`}>
      {ROLES.map(role => {
        const drag = (event: Event): void => ground.current?.dragNewPiece({ color, role }, event, true);
        return (
          <button
            key={role}
            type="button"
            aria-label={`${capital(color)} ${role}`}
            aria-pressed={isSame(tool, { color, role })}
            onMouseDown={drag}
            onClick={() => setTool(isSame(tool, { color, role }) ? 'hand' : { color, role })}
          >
            <Piece color={color} role={role} />
          </button>
        );
      })}
      <IconButton
        icon={extra}
        label={extra === 'hand' ? 'Move pieces' : 'Remove pieces'}
        pressed={tool === extra}
        onClick={() => setTool(extra)}
      />
    </div>
  );

  const problem = error ?? (legality?.problem && errorText(legality.problem));
  /** Acts on the position as the rules read it. The legality on show may be that of the edit before. */
  const withLegal = (asked: string | undefined, act: (fen: string) => void): void => {
    const isHere = stillHere();
    void backend
      .legality({ variant, fen: asked })
      .then(now => now.fen && isHere() && act(now.fen), showError);
  };
  const go =
    (path: string, fields: Record<string, string> = {}) =>
    (): void =>
      withLegal(fen, fen => navigate(`${path}?${queryOf({ ...fields, variant, fen, color: orientation })}`));
  return (
    <div class="board-screen editor">
      <div class="column editor-board">
        {palette(opposite(orientation), 'trash')}
        <Board
          fen={write(piecesOf(fen))}
          orientation={orientation}
          movable={tool === 'hand' ? 'both' : undefined}
          onPress={paint}
          ground={ground}
        />
        {palette(orientation, 'hand')}
      </div>
      <section class="card stack" aria-label="Position">
        <h1>Set up a position</h1>
        <div class={classes('legality', problem && 'illegal')} role="status" aria-label="Legality">
          <Icon name={problem ? 'warning' : 'check'} />
          <p>
            <strong>{problem ?? (legality ? 'The position is legal.' : 'Checking…')}</strong>{' '}
            {legality?.remarks.join(' ')}
          </p>
        </div>
        <div class="row">
          <Button icon="again" onClick={() => withLegal(undefined, fen => set({ fen }))}>
            Start
          </Button>
          <Button icon="trash" onClick={() => set({ fen: EMPTY })}>
            Clear
          </Button>
          <Button icon="flip" onClick={flip}>
            Flip
          </Button>
        </div>
        <div class="pair">
          <Select
            label="Variant"
            value={variant}
            options={EVERY_VARIANT}
            onChange={variant => set({ variant })}
          />
          <Segmented
            label="To move"
            value={fieldsOf(fen).side.toLowerCase()}
            options={SIDES}
            onChange={side => set({ fen: withField(fen, 'side', side ?? 'w') })}
          />
        </div>
        <fieldset class="pair rights">
          <legend class="field-label">May castle</legend>
          {RIGHTS.map(([right, label]) => (
            <label key={right}>
              <input
                type="checkbox"
                checked={hasRight(fen, right)}
                onChange={event => set({ fen: withRight(fen, right, event.currentTarget.checked) })}
              />
              {label}
            </label>
          ))}
        </fieldset>
        <label class="field">
          <span class="field-label">FEN</span>
          <textarea
            class="record-text"
            rows={2}
            spellcheck={false}
            maxLength={200}
            value={fen}
            onInput={event => set({ fen: event.currentTarget.value })}
          />
        </label>
        <div class="pair">
          <Button icon="play" disabled={!legality || Boolean(problem)} onClick={go('/')}>
            Play
          </Button>
          <Button icon="search" kind="primary" disabled={!legality?.fen} onClick={go('/analysis', carried)}>
            Analyse
          </Button>
        </div>
      </section>
    </div>
  );
}
