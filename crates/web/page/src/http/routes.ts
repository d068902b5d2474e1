import { type Backend, type Keeping, Refused, type SeatApi, Unanswered } from '../api/backend';
import type { Game, LinesQuery, ReadTurn, Refusal, SearchInfo } from '../api/types';
import { queryOf } from '../lib/query';
import { createStore } from '../lib/store';
import {
  IN_THE_COOKIE,
  reachServer,
  request,
  type RequestOptions,
  requestText,
  send,
  stream,
  untilAnswered,
} from './client';
import { httpClub } from './club';
import { serverAway, waitForServer } from './connection';
import { acknowledged, watchGame } from './socket';
import { httpTournaments } from './tournaments';

const ARCHIVE = '/internal/my-games';
const RESULTS = '/internal/puzzle-results';
const RESULTS_A_REQUEST = 200;
const STUDY = '/internal/study';
const TABLES = '/internal/endings';

const open = (id: string): string => `/api/games/${encodeURIComponent(id)}`;
const internal = (id: string): string => `/internal/games/${encodeURIComponent(id)}`;
const stored = (id: string): string => `${ARCHIVE}/${encodeURIComponent(id)}`;
const puzzle = (id: string): string => `/internal/puzzles/${encodeURIComponent(id)}`;

/** The application on the server that the page came from. */
export const httpBackend: Backend = {
  hosting: {
    club: httpClub,
    tournaments: httpTournaments,
    tables: { set: () => request('GET', TABLES), make: () => request('POST', TABLES, { repeatable: true }) },
    invitation: id => request('GET', `${internal(id)}/invitation`),
    join: (id, body) => request('POST', `${open(id)}/join`, { body, token: IN_THE_COOKIE }),
    say: (id, token, text) => request('POST', `${open(id)}/messages`, { body: { text }, token }),
    claim: (id, token) => untilAnswered(() => request('POST', `${internal(id)}/claim`, { token })),
    privateLink: (id, token) => request('GET', `${internal(id)}/private-link`, { token }),
    conditionals: (id, token) => request('GET', `${internal(id)}/conditionals`, { token }),
    setConditionals: (id, token, body) => send('PUT', `${internal(id)}/conditionals`, { body, token }),
    publication: record => request('GET', `${stored(record)}/publication`),
    setPublished: (record, published) => send(published ? 'PUT' : 'DELETE', `${stored(record)}/publication`),
    publishedPgn: id => requestText('GET', `/published/${encodeURIComponent(id)}/pgn`),
  },
  keeping: createStore<Keeping>('safe'),
  away: serverAway,
  reach: reachServer,
  untilAnswered,
  info: () => request('GET', '/internal/server'),

  position: body => request('POST', '/internal/position', { body, repeatable: true }),
  async readTurn(body) {
    const read = await request<ReadTurn | Refusal>('POST', '/internal/read-turn', { body, repeatable: true });
    if ('error' in read) throw new Refused('other', read.error);
    return read;
  },

  adaptiveElo: () => request('GET', '/internal/adaptive-elo'),
  createGame: body => request('POST', '/api/games', { body, token: IN_THE_COOKIE }),
  screen: id => request('GET', internal(id)),
  watchGame: (id, signal, onEvent) => watchGame(id, internal(id), signal, onEvent),
  gamePgn: id => requestText('GET', `${open(id)}/pgn`),
  seat,

  listGames: query => request('GET', `${ARCHIVE}?${queryOf(query)}`),
  storedGame: id => request('GET', stored(id)),
  saveRecord: (body, id) => request(id ? 'PUT' : 'POST', id ? stored(id) : ARCHIVE, { body }),
  saveTags: (id, body) => request('PUT', `${stored(id)}/tags`, { body }),
  deleteGame: id => send('DELETE', stored(id)),
  importGames: body => request('POST', `${ARCHIVE}/import`, { body }),
  exportGames: () => Promise.resolve(new URL(`${ARCHIVE}/export`, location.origin)),
  backUpGames: async () => [{ pgn: await requestText('GET', `${ARCHIVE}/export`) }],

  nextPuzzle: query => request('GET', `/internal/next-puzzle?${queryOf(query)}`),
  puzzle: id => request('GET', puzzle(id)),
  puzzleProgress: () => request('GET', '/internal/puzzle-progress'),
  puzzleThemes: () => request('GET', '/internal/puzzle-themes'),
  askPuzzle: (id, about, body) => untilAnswered(() => request('POST', `${puzzle(id)}/${about}`, { body })),
  puzzleResults: () => request('GET', RESULTS),
  async restorePuzzles(results) {
    let added = 0;
    for (let start = 0; start < results.length; start += RESULTS_A_REQUEST)
      added += await request<number>('POST', RESULTS, {
        body: { results: results.slice(start, start + RESULTS_A_REQUEST) },
      });
    return added;
  },

  expand: body => request('POST', `${STUDY}/tree`, { body }),
  writePgn: body => requestText('POST', `${STUDY}/pgn`, { body }),
  readFile: (body, query) => request('POST', `${STUDY}/read?${queryOf(query)}`, { body }),
  legality: body => request('POST', `${STUDY}/legality`, { body, repeatable: true }),
  diagram: query => requestText('GET', `${STUDY}/diagram?${queryOf(query)}`),
  bulletin: body => requestText('POST', `${STUDY}/bulletin`, { body }),
  book: (body, signal) => request('POST', `${STUDY}/book`, { body, signal, repeatable: true }),
  smallEnding: body => request('POST', `${STUDY}/small-ending`, { body, repeatable: true }),
  endings: (body, signal) => request('POST', `${STUDY}/endings`, { body, signal, repeatable: true }),
  judgeRetry: (body, signal) => request('POST', `${STUDY}/retry`, { body, signal }),
  lines,
  review: (body, signal) => stream(`${STUDY}/review`, body, signal),
  solve: (body, signal) => stream(`${STUDY}/solve`, body, signal),
  problem: (body, signal) => stream(`${STUDY}/problem`, body, signal),
};

function seat(game: string, token: string): SeatApi {
  const change = async (method: string, route: string, options?: RequestOptions): Promise<Game> => {
    const changed = await request<Game>(method, `${open(game)}/${route}`, { ...options, token });
    acknowledged.set(changed);
    return changed;
  };
  return {
    play: body =>
      untilAnswered(() => change('POST', 'turns', { body, repeatable: true }), { whileBusy: true }),
    resign: () => change('POST', 'resign'),
    abort: () => change('POST', 'abort'),
    offer: (offer, revision) => change('PUT', `offers/${offer}`, { body: { revision } }),
    accept: (offer, id) => change('POST', `offers/${offer}/${id}`),
    drop: (offer, id) => change('DELETE', `offers/${offer}/${id}`),
    hint: body => request('POST', `${internal(game)}/hint`, { body, token }),
  };
}

/** A search that the server drops, or that falls silent, is begun again. */
async function* lines(query: LinesQuery, signal: AbortSignal): AsyncGenerator<SearchInfo> {
  for (;;) {
    try {
      for await (const info of stream<SearchInfo>(`${STUDY}/lines`, query, signal)) {
        yield info;
        if (info.done) return;
      }
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
    }
    await waitForServer();
  }
}
