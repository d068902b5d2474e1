import { type Reason, Refused } from '../api/backend';
import { type CallOptions, type Code, Died, Thread } from './thread';

const TRIES = 3;
/** A worker that has searched holds about 30 MB, so all but one go when they have waited this long. */
const IDLE_MS = 20_000;

type Reply = { value: unknown } | { error: string; reason: Reason };
type Arguments<Operation> = Operation extends (...given: infer Given) => unknown ? Given : never;
type Answer<Operation> = Operation extends (...given: never[]) => infer Value ? Value : never;

export interface TableFile {
  name: string;
  file: Blob;
  /** Called when the file is refused, so that it is fetched anew. */
  forget: () => Promise<void>;
}

interface Options extends CallOptions {
  once?: boolean;
  /** The endgame tables that the worker is to have, and no others. */
  tables?: readonly TableFile[];
  /** Whether a refused table fails the operation, which would otherwise do without it. */
  needsTables?: boolean;
}

/** Up to `size` workers of one module, each started when it is first needed. */
export class Pool<Operations> {
  /** The last is the one whose table is warmest. */
  private idle: Thread[] = [];
  private readonly busy = new Map<Thread, AbortSignal | undefined>();
  private readonly waiting: (() => void)[] = [];
  private thinning?: number;

  constructor(
    private readonly source: () => Promise<Code>,
    private readonly size: number,
  ) {}

  /** An operation keeps no state, so one whose worker dies is done again by a new one. */
  async call<Name extends keyof Operations & string>(
    name: Name,
    given: Arguments<Operations[Name]>,
    options: Options = {},
  ): Promise<Answer<Operations[Name]>> {
    for (let tries = 1; ; tries++) {
      try {
        const reply = JSON.parse(await this.run(name, JSON.stringify(given), options)) as Reply;
        if ('error' in reply) throw new Refused(reply.reason, reply.error);
        return reply.value as Answer<Operations[Name]>;
      } catch (error) {
        if (!(error instanceof Died)) throw error;
        if (tries === TRIES || options.once)
          throw new Error(`the app could not do that (${error.message}): reload the page`, { cause: error });
      }
    }
  }

  /** Each answer as it comes, and then the last. */
  async *stream<Name extends keyof Operations & string>(
    name: Name,
    given: Arguments<Operations[Name]>,
    options: Options,
  ): AsyncGenerator<Answer<Operations[Name]>> {
    const reports = new ReadableStream<Answer<Operations[Name]>>({
      start: stream => {
        const onReport = (report: unknown): void => stream.enqueue(report as Answer<Operations[Name]>);
        this.call(name, given, { ...options, onReport }).then(
          last => {
            stream.enqueue(last);
            stream.close();
          },
          (error: unknown) => stream.error(error),
        );
      },
    }).getReader();
    for (let next = await reports.read(); !next.done; next = await reports.read()) yield next.value;
  }

  private async run(name: string, json: string, options: Options): Promise<string> {
    const { signal } = options;
    const code = await this.source();
    while (!this.hasRoom() && !signal?.aborted) await new Promise<void>(wake => this.waiting.push(wake));
    signal?.throwIfAborted();
    const thread = this.idle.pop() ?? new Thread(code);
    this.busy.set(thread, signal);
    try {
      if (options.tables) await giveTables(thread, options.tables, options.needsTables);
      signal?.throwIfAborted();
      return await thread.run(name, json, options).finally(() => signal?.throwIfAborted());
    } finally {
      this.release(thread);
    }
  }

  /** A search that is stopping is worth waiting for: the next is often of a position in its table. */
  private hasRoom(): boolean {
    this.idle = this.idle.filter(thread => !thread.isDead);
    const isStopping = [...this.busy.values()].some(signal => signal?.aborted);
    return this.idle.length > 0 || (this.busy.size < this.size && !isStopping);
  }

  private release(thread: Thread): void {
    this.busy.delete(thread);
    this.idle.push(thread);
    for (const wake of this.waiting.splice(0)) wake();
    clearTimeout(this.thinning);
    const thin = (): void =>
      this.idle.splice(0, this.idle.length - 1).forEach(spare => spare.end('it was idle'));
    this.thinning = setTimeout(thin, IDLE_MS);
  }
}

async function giveTables(thread: Thread, tables: readonly TableFile[], areNeeded = false): Promise<void> {
  const kept = thread.tables.filter(held => tables.some(({ name }) => name === held));
  if (kept.length < thread.tables.length) await thread.run('keepTables', JSON.stringify([kept]), {});
  thread.tables = kept;
  for (const { name, file, forget } of tables.filter(({ name }) => !kept.includes(name))) {
    const reply = JSON.parse(await thread.run('addTable', JSON.stringify([name]), { file })) as Reply;
    if ('value' in reply) thread.tables.push(name);
    else await forget();
    if ('error' in reply && areNeeded) throw new Refused(reply.reason, reply.error);
  }
}
