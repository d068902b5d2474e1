import { insist, persist, request, type RequestOptions, requestText } from './client';
import type { Begun, Game, Hint, Link, NewGame, NewTurn, Offer, Screen, Seated, ServerInfo } from './types';
import { useAnswer } from './useAnswer';

const open = (id: string): string => `/api/games/${encodeURIComponent(id)}`;
const internal = (id: string): string => `/internal/games/${encodeURIComponent(id)}`;

let serverInfo: ServerInfo | undefined;

export function useServerInfo(): ServerInfo | undefined {
  const ask = async (): Promise<ServerInfo> =>
    (serverInfo ??= await request<ServerInfo>('GET', '/internal/server'));
  return useAnswer('server', ask).value ?? serverInfo;
}

export function createGame(body: NewGame): Promise<Seated> {
  return request('POST', '/api/games', { body });
}

export function joinGame(id: string, name: string): Promise<Seated> {
  return request('POST', `${open(id)}/join`, { body: { name: name.trim() || null } });
}

export function fetchScreen(id: string): Promise<Screen> {
  return request('GET', internal(id));
}

export function liveAddress(id: string): string {
  return `${location.origin.replace(/^http/, 'ws')}${internal(id)}/live`;
}

export function fetchInvitation(id: string): Promise<Link> {
  return request('GET', `${internal(id)}/invitation`);
}

export function fetchPgn(id: string): Promise<string> {
  return requestText('GET', `${open(id)}/pgn`);
}

/** What the holder of a seat can do. */
export class SeatApi {
  constructor(
    private readonly id: string,
    private readonly token: string,
    private readonly onChange?: (game: Game) => void,
  ) {}

  /** The server plays a repeated turn once, so it is sent until it is answered. */
  play(turn: NewTurn): Promise<Game> {
    return insist(() => this.change('POST', 'turns', { body: turn, repeatable: true }));
  }

  resign(): Promise<Game> {
    return this.change('POST', 'resign');
  }

  abort(): Promise<Game> {
    return this.change('POST', 'abort');
  }

  /** Makes an offer in the game as the player saw it. It never accepts one. */
  offer(offer: Offer, revision: number): Promise<Game> {
    return this.change('PUT', `offers/${offer}`, { body: { revision } });
  }

  accept(offer: Offer, id: number): Promise<Game> {
    return this.change('POST', `offers/${offer}/${id}`);
  }

  /** Withdraws an offer, or declines the opponent's. */
  drop(offer: Offer, id: number): Promise<Game> {
    return this.change('DELETE', `offers/${offer}/${id}`);
  }

  say(text: string): Promise<unknown> {
    return this.call('POST', `${open(this.id)}/messages`, { body: { text } });
  }

  hint(begun: Begun): Promise<Hint> {
    return this.call('POST', `${internal(this.id)}/hint`, { body: begun });
  }

  /** Gives the seat to this browser. */
  claim(): Promise<Screen> {
    return persist(() => this.call('POST', `${internal(this.id)}/claim`));
  }

  privateLink(): Promise<Link> {
    return this.call('GET', `${internal(this.id)}/private-link`);
  }

  private async change(method: string, route: string, options?: RequestOptions): Promise<Game> {
    const game = await this.call<Game>(method, `${open(this.id)}/${route}`, options);
    this.onChange?.(game);
    return game;
  }

  private call<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
    return request(method, path, { ...options, token: this.token });
  }
}
