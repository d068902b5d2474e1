import { backend } from '../api/backend';
import type { TournamentApi } from '../api/tournaments';

/** For screens that only a server has. */
export function tournaments(): TournamentApi {
  if (!backend.hosting) throw new Error('only a server has tournaments');
  return backend.hosting.tournaments;
}
