import type { ClubApi } from '../api/club';
import type { AccountEvent } from '../api/types';
import { IN_THE_COOKIE, request, send } from './client';
import { backOff, serverAway, waitForServer } from './connection';
import { listen } from './socket';

const ACCOUNT = '/internal/account';
/** No clock hangs on this socket, so it is checked seldom. */
const PING_MS = 20_000;
const token = IN_THE_COOKIE;

const player = (name: string): string => `/internal/players/${encodeURIComponent(name)}`;
const challenge = (id: string): string => `/api/challenges/${encodeURIComponent(id)}`;

export const httpClub: ClubApi = {
  membership: () => request('GET', ACCOUNT),
  signUp: body => send('POST', '/api/accounts', { body }),
  signIn: body => send('POST', '/api/sessions', { body }),
  signOut: () => send('DELETE', '/api/sessions', { token }),
  watch: (signal, onEvent, onLost) => void watch(signal, onEvent, onLost),

  sessions: () => request('GET', `${ACCOUNT}/sessions`),
  endSession: id => send('DELETE', `${ACCOUNT}/sessions/${id}`),
  changePassword: body => send('PUT', `${ACCOUNT}/password`, { body }),
  askForReset: body => send('POST', '/internal/reset', { body }),
  reset: body => request('PUT', '/internal/reset', { body }),
  exportAddress: () => new URL(`${ACCOUNT}/export`, location.origin),
  deleteAccount: body => send('POST', `${ACCOUNT}/deletion`, { body }),
  setVacation: body => send('PUT', `${ACCOUNT}/vacation`, { body }),

  setEmail: body => send('PUT', `${ACCOUNT}/email`, { body }),
  confirmEmail: body => send('POST', '/internal/confirmation', { body }),
  switchMail: body => send('PUT', `${ACCOUNT}/mail`, { body }),
  stopMail: key => send('POST', `/stop-mail/${encodeURIComponent(key)}`),
  subscribe: body => send('PUT', `${ACCOUNT}/push`, { body }),
  unsubscribe: () => send('DELETE', `${ACCOUNT}/push`),

  lobby: () => request('GET', '/internal/lobby'),
  challenge: body => send('POST', '/api/challenges', { body, token }),
  accept: id => request('POST', `${challenge(id)}/accept`, { token }),
  drop: id => send('DELETE', challenge(id), { token }),

  leaderboard: () => request('GET', '/internal/leaderboard'),
  profile: name => request('GET', player(name)),
  playedGames: (name, before) => request('GET', `${player(name)}/games?before=${before}`),
  block: (name, blocked) => send(blocked ? 'PUT' : 'DELETE', `${player(name)}/block`),
  report: (name, body) => send('POST', `${player(name)}/reports`, { body }),
};

async function watch(
  signal: AbortSignal,
  onEvent: (event: AccountEvent) => void,
  onLost: () => void,
): Promise<void> {
  const wanted = (): boolean => !signal.aborted;
  for (let failures = 0; wanted(); failures++) {
    if (await listen(ACCOUNT, signal, onEvent, PING_MS)) failures = 0;
    if (wanted()) onLost();
    await (serverAway.get() ? waitForServer() : backOff(failures + 2));
  }
}
