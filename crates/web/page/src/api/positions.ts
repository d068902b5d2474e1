import { backend } from './backend';
import type { PositionQuery, PositionView } from './types';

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
    view = backend.position(query);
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
