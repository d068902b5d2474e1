import { persist, request, send } from './client';
import type { Game, Link, NewGame, NewTurn, Offer, Played, Screen, Seated, ServerInfo } from './types';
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

export async function fetchPgn(id: string): Promise<string> {
  return (await send('GET', `${open(id)}/pgn`)).text();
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
    return persist(() => this.change('POST', 'turns', turn));
  }

  resign(): Promise<Game> {
    return this.change('POST', 'resign');
  }

  abort(): Promise<Game> {
    return this.change('POST', 'abort');
  }

  /** Makes an offer, or accepts the opponent's. */
  offer(offer: Offer): Promise<Game> {
    return this.change('POST', `offers/${offer}`);
  }

  /** Withdraws an offer, or declines the opponent's. */
  drop(offer: Offer): Promise<Game> {
    return this.change('DELETE', `offers/${offer}`);
  }

  say(text: string): Promise<unknown> {
    return this.call('POST', `${open(this.id)}/messages`, { text });
  }

  hint(): Promise<Played> {
    return this.call('POST', `${internal(this.id)}/hint`);
  }

  /** Gives the seat to this browser. */
  claim(): Promise<Screen> {
    return persist(() => this.call('POST', `${internal(this.id)}/claim`));
  }

  privateLink(): Promise<Link> {
    return this.call('GET', `${internal(this.id)}/private-link`);
  }

  private async change(method: string, route: string, body?: unknown): Promise<Game> {
    const game = await this.call<Game>(method, `${open(this.id)}/${route}`, body);
    this.onChange?.(game);
    return game;
  }

  private call<T>(method: string, path: string, body?: unknown): Promise<T> {
    return request(method, path, { body, token: this.token });
  }
}
