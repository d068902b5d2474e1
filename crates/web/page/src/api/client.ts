import { createStore } from '../lib/store';
import type { Refusal } from './types';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/** The server answered, and said no. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** The server did not answer, so the request may or may not have reached it. */
export class Unanswered extends Error {}

/** True from an unanswered request until the server answers again. */
export const serverAway = createStore(false);

export interface RequestOptions {
  /** A `Blob` is sent as it is, and anything else as JSON. */
  body?: unknown;
  token?: string;
  signal?: AbortSignal;
}

/** Gives the server's answer unread. Throws `Refused` or `Unanswered`. */
export async function send(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
  const { body, token, signal } = options;
  const json = body !== undefined && !(body instanceof Blob);
  const headers = new Headers();
  if (json) headers.set('Content-Type', 'application/json');
  if (token) headers.set('Authorization', `Bearer ${token}`);

  const init = { method, headers, signal, body: json ? JSON.stringify(body) : body };
  const response = await fetch(path, init).catch(() => undefined);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  if (response) {
    const refusal = (await response.json().catch(() => undefined)) as Partial<Refusal> | undefined;
    if (refusal?.error) throw new Refused(response.status, refusal.error);
    // A 5xx in other words than ours comes from a proxy that cannot reach the server.
    if (response.status < 500) throw new Refused(response.status, `the server answered ${response.status}`);
  }
  void waitForServer();
  throw new Unanswered('the server is not answering');
}

/** Gives the server's answer as JSON. Throws `Refused` or `Unanswered`. */
export async function request<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
  const response = await send(method, path, options);
  const text = await response.text().catch(() => {
    options?.signal?.throwIfAborted();
    throw new Unanswered('the answer was cut short');
  });
  return JSON.parse(text) as T;
}

/** Repeats a request, which must be harmless to repeat, until the server answers it. */
export async function persist<T>(attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      await waitForServer();
    }
  }
}

/** Waits longer after each failure, and unevenly, so that pages do not all come back at once. */
export function pause(failures: number): Promise<void> {
  const ms = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** failures) * (0.75 + Math.random() / 2);
  return new Promise(resolve => setTimeout(resolve, ms));
}

let waiting: Promise<void> | undefined;

function waitForServer(): Promise<void> {
  const answers = (): Promise<boolean> =>
    fetch('/internal/server', { cache: 'no-store' }).then(
      response => response.status < 500,
      () => false,
    );
  waiting ??= (async () => {
    serverAway.set(true);
    let failures = 0;
    do await pause(failures++);
    while (!(await answers()));
    waiting = undefined;
    serverAway.set(false);
  })();
  return waiting;
}
