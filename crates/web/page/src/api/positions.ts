import { request } from './client';
import type { PositionQuery, PositionView, ReadTurn, Refusal, TypedTurn } from './types';

const VIEWS_KEPT = 32;

const views = new Map<string, Promise<PositionView>>();

function withoutPast(view: PositionView): Promise<PositionView> {
  return Promise.resolve({ ...view, frame: { ...view.frame, played: null } });
}

/** A position with its legal steps. The answer never changes, so recent ones are kept. */
export function fetchPosition(query: PositionQuery): Promise<PositionView> {
  const key = JSON.stringify(query);
  let view = views.get(key);
  if (!view) {
    view = request<PositionView>('POST', '/internal/position', { body: query, repeatable: true });
    view.then(
      // A board will next ask for the same position by its FEN, which tells all unless the game is over.
      found =>
        found.ending ??
        views.set(JSON.stringify({ variant: found.variant, fen: found.frame.fen }), withoutPast(found)),
      () => views.delete(key),
    );
    views.set(key, view);
    for (const old of [...views.keys()].slice(0, -VIEWS_KEPT)) views.delete(old);
  }
  return view;
}

/** Reads a typed turn, or a move without its push. Throws the reason if it is neither. */
export async function readTurn(body: TypedTurn): Promise<ReadTurn> {
  const answer = await request<ReadTurn | Refusal>('POST', '/internal/read-turn', { body, repeatable: true });
  if ('error' in answer) throw new Error(answer.error);
  return answer;
}
