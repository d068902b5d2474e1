import type { Call, Said, Start } from '../workers/messages';

/** A search that has not obeyed in this time loses its worker. */
const STOP_MS = 1000;
const START_MS = 20_000;

/** The worker ended without an answer. */
export class Died extends Error {}

export interface Code {
  script: string;
  module: WebAssembly.Module;
}

export interface CallOptions {
  signal?: AbortSignal;
  file?: Blob;
  /** Takes each answer before the last. */
  onReport?: (report: unknown) => void;
}

/** One worker, which does one thing at a time. */
export class Thread {
  isDead = false;
  /** The endgame tables that it holds. */
  tables: string[] = [];
  private readonly worker: Worker;
  private hear?: (said: Said) => void;

  constructor({ script, module }: Code) {
    const lock = `avalanche worker ${Math.random()}`;
    this.worker = new Worker(script);
    const starting = setTimeout(() => this.end('it did not start'), START_MS);
    this.worker.onerror = event => {
      event.preventDefault();
      this.end(event.message || 'its script could not be loaded');
    };
    this.worker.onmessage = ({ data }: MessageEvent<Said>) => {
      clearTimeout(starting);
      if ('crash' in data) this.end(data.crash);
      else if (!('ready' in data)) this.hear?.(data);
      // No event tells that the system has ended a worker, but its lock comes free.
      else if (data.isLocked) void navigator.locks.request(lock, () => this.end('it was ended'));
    };
    this.worker.postMessage({ module, lock } satisfies Start);
  }

  /** Gives the reply as JSON, even after a stop. */
  run(operation: string, json: string, { signal, file, onReport }: CallOptions): Promise<string> {
    const leash = signal && URL.createObjectURL(new Blob(['go']));
    let deadline: number | undefined;
    const stop = (): void => {
      if (leash) URL.revokeObjectURL(leash);
      deadline = setTimeout(() => this.end('it did not stop'), STOP_MS);
    };
    signal?.addEventListener('abort', stop);
    return new Promise<string>((resolve, reject) => {
      this.hear = said => {
        if ('reply' in said) resolve(said.reply);
        else if ('crash' in said) reject(new Died(said.crash));
        else if ('report' in said && !signal?.aborted) onReport?.(JSON.parse(said.report));
      };
      this.worker.postMessage({ operation, json, file, leash } satisfies Call);
    }).finally(() => {
      signal?.removeEventListener('abort', stop);
      clearTimeout(deadline);
      if (leash) URL.revokeObjectURL(leash);
    });
  }

  end(cause: string): void {
    this.isDead = true;
    this.worker.terminate();
    this.hear?.({ crash: cause });
  }
}
