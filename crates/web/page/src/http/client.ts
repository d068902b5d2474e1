import { isRefusal, type Reason, Refused, Unanswered } from '../api/backend';
import type { Refusal } from '../api/types';
import {
  answeredIn,
  backOff,
  deadline,
  PING,
  PING_EVERY_MS,
  serverAway,
  SILENCE_MS,
  sleep,
  waitForServer,
} from './connection';

/** How long each try of a repeatable request may go unanswered. A slow network needs the later ones. */
const TRIES_MS = [3000, 6000, 12_000, 24_000];
/** How long a request outlasts an outage. */
const GRACE_MS = 10_000;
/** How long the server may work on one request, while it answers pings. */
const WORK_MS = 120_000;
/** A browser does not tell how an upload is going, so it is given the time that a poor network needs. */
const UPLOAD_BYTES_A_MS = 50;
const NO_CONTENT = 204;
/** How often a server that is busy or stopping is asked again: for about 15 s. */
const BUSY_TRIES = 10;
const NO_ANSWER = 'the server is not answering';

/** Borne in place of a session's token, which is in a cookie that the page cannot read. */
export const IN_THE_COOKIE = 'cookie';

const REASONS: Partial<Record<number, Reason>> = { 404: 'not-found', 429: 'busy', 503: 'busy' };

export interface RequestOptions {
  /** A `Blob` is sent as it is, and anything else as JSON. */
  body?: unknown;
  token?: string;
  signal?: AbortSignal;
  /** Whether its answer begins at once, and asking twice does no harm. Only a GET is taken to be so. */
  repeatable?: boolean;
}

interface Call extends RequestOptions {
  method: string;
  path: string;
}

/** One try at a request. It is given up when a deadline passes. */
class Exchange {
  late = false;
  private readonly abort = new AbortController();
  private readonly timers: number[] = [];
  private uploadedAt = 0;

  constructor(private readonly call: Call) {
    call.signal?.throwIfAborted();
    call.signal?.addEventListener('abort', () => this.abort.abort());
  }

  giveUpIn(ms: number): void {
    const giveUp = (): void => {
      this.late = true;
      this.abort.abort();
    };
    this.timers.push(setTimeout(giveUp, ms + Math.max(0, this.uploadedAt - performance.now())));
  }

  /** Gives the answer once it has begun, or nothing. */
  async begin(ms: number): Promise<Response | undefined> {
    const { method, path, body: given, token } = this.call;
    const json = given !== undefined && !(given instanceof Blob);
    const headers = new Headers();
    if (json) headers.set('Content-Type', 'application/json');
    if (token) headers.set('Authorization', `Bearer ${encodeURIComponent(token)}`);
    const body = json ? JSON.stringify(given) : given;
    const bytes = body instanceof Blob ? body.size : (body?.length ?? 0);
    this.uploadedAt = performance.now() + bytes / UPLOAD_BYTES_A_MS;

    this.giveUpIn(ms);
    const response = await this.hear(fetch(path, { method, headers, body, signal: this.abort.signal }));
    if (!response?.body || response.status === NO_CONTENT) return response;
    return new Response(this.watched(response.body), response);
  }

  /** However long an answer is, it may not fall silent. */
  private watched(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const reader = body.getReader();
    this.uploadedAt = 0;
    return new ReadableStream({
      pull: async stream => {
        this.timers.push(setTimeout(() => void waitForServer(), SILENCE_MS));
        this.giveUpIn(GRACE_MS);
        const part = await this.hear(reader.read());
        if (!part) throw new Unanswered('the answer was cut short');
        if (part.done) stream.close();
        else stream.enqueue(part.value);
      },
      cancel: () => this.abort.abort(),
    });
  }

  private async hear<T>(sound: Promise<T>): Promise<T | undefined> {
    const heard = await sound.catch(() => undefined);
    this.timers.splice(0).forEach(timer => clearTimeout(timer));
    this.call.signal?.throwIfAborted();
    return heard;
  }
}

/** A try that meets silence is made again, on a new connection. */
async function sendRepeatedly(call: Call): Promise<Response | undefined> {
  for (const ms of TRIES_MS) {
    const exchange = new Exchange(call);
    const asked = performance.now();
    const response = await exchange.begin(deadline(ms));
    if (response) answeredIn(performance.now() - asked);
    if (!exchange.late) return response;
    await Promise.race([waitForServer(), sleep(GRACE_MS)]);
    if (serverAway.get()) break;
  }
  return undefined;
}

/** What has only one try goes on a connection that has just been seen to work. */
async function sendOnce(call: Call): Promise<Response | undefined> {
  await reachServer();
  const exchange = new Exchange(call);
  const pings = setInterval(() => serverAway.get() || reachServer().catch(() => undefined), PING_EVERY_MS);
  const unwatch = serverAway.watch(() => exchange.giveUpIn(GRACE_MS));
  return exchange.begin(WORK_MS).finally(() => {
    clearInterval(pings);
    unwatch();
  });
}

/** Makes sure of the connection. Throws `Unanswered`. */
export async function reachServer(): Promise<void> {
  await requestText('GET', PING);
}

/** Gives the server's answer unread. Throws `Refused` or `Unanswered`. Reading it fails if it falls silent. */
export async function send(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
  const { repeatable = method === 'GET' } = options;
  const response = await (repeatable ? sendRepeatedly : sendOnce)({ ...options, method, path });
  if (response?.ok) return response;
  if (response) {
    const refusal = (await response.json().catch(() => undefined)) as Partial<Refusal> | undefined;
    const reason = REASONS[response.status] ?? 'other';
    if (refusal?.error) throw new Refused(reason, refusal.error);
    // A 5xx in other words than ours comes from a proxy that cannot reach the server.
    if (response.status < 500) throw new Refused(reason, `the server answered ${response.status}`);
  }
  void waitForServer();
  throw new Unanswered(NO_ANSWER);
}

/** Gives the server's answer as text. Throws `Refused` or `Unanswered`. */
export async function requestText(method: string, path: string, options?: RequestOptions): Promise<string> {
  const response = await send(method, path, options);
  return response.text().catch(() => {
    options?.signal?.throwIfAborted();
    throw new Unanswered('the answer was cut short');
  });
}

/** Gives the server's answer as JSON. Throws `Refused` or `Unanswered`. */
export async function request<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
  return JSON.parse(await requestText(method, path, options)) as T;
}

/** Gives each line of the answer as JSON, as it comes. */
export async function* stream<T>(path: string, body: unknown, signal: AbortSignal): AsyncGenerator<T> {
  const response = await send('POST', path, { body, signal, repeatable: true });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      signal.throwIfAborted();
      throw new Unanswered(NO_ANSWER);
    });
    if (done) return;
    const lines = (unread + value).split('\n');
    unread = lines.pop() ?? '';
    // An empty line only keeps the connection alive.
    for (const line of lines) if (line) yield JSON.parse(line) as T;
  }
}

export async function untilAnswered<T>(requests: () => Promise<T>, { whileBusy = false } = {}): Promise<T> {
  for (let refusals = 0; ;) {
    try {
      return await requests();
    } catch (error) {
      if (error instanceof Unanswered) await waitForServer();
      else if (whileBusy && isRefusal(error, 'busy') && refusals < BUSY_TRIES) await backOff(refusals++);
      else throw error;
    }
  }
}
