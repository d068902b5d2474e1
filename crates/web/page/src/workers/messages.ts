/** The first message to a worker. It holds the lock of this name for as long as it lives. */
export interface Start {
  module: WebAssembly.Module;
  lock: string;
}

/** Each later one, sent only when the last has been answered. */
export interface Call {
  operation: string;
  json: string;
  file?: Blob;
  /** A blob's address, which the page revokes to stop the search. */
  leash?: string;
}

export type Said =
  { ready: true; isLocked: boolean } | { report: string } | { reply: string } | { crash: string };
