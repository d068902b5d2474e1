import type { TournamentApi } from '../api/tournaments';
import { queryOf } from '../lib/query';
import { IN_THE_COOKIE as token, request, requestText, send } from './client';

const ALL = '/api/tournaments';

const open = (id: string): string => `${ALL}/${encodeURIComponent(id)}`;
const internal = (id: string): string => `/internal/tournaments/${encodeURIComponent(id)}`;

export const httpTournaments: TournamentApi = {
  list: () => request('GET', ALL, { token }),
  screen: (id, revision) => request('GET', `${internal(id)}?${queryOf({ revision })}`),
  link: id => request('GET', `${internal(id)}/link`),
  pgn: id => requestText('GET', `${open(id)}/pgn`),
  bulletin: (id, pieces) => requestText('GET', `${open(id)}/bulletin?${queryOf({ pieces })}`),

  create: body => request('POST', ALL, { body, token }),
  amend: (id, body) => request('PUT', open(id), { body, token }),
  cancel: id => send('DELETE', open(id), { token }),
  act: (id, action) => request('POST', `${open(id)}/${action}`, { token }),
  rule: (id, body) => request('POST', `${open(id)}/rulings`, { body, token }),
};
