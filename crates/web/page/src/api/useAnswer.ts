import { useLayoutEffect, useState } from 'preact/hooks';
import { errorText } from '../lib/errors';
import { useLatest } from '../lib/hooks';
import { backend } from './backend';
import type { ServerInfo } from './types';

/** Neither field is set while the answer is on its way. */
export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks the backend whenever `key` changes, and keeps asking while it is away. A null key asks nothing.
 * The answer to an earlier key is never given for a later one.
 */
export function useAnswer<T>(key: string | null, ask: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const [last, setLast] = useState<Answer<T> & { key: string }>();
  const latestAsk = useLatest(ask);
  useLayoutEffect(() => {
    if (key === null) return;
    const abort = new AbortController();
    const settle = (answer: Answer<T>): void => {
      if (!abort.signal.aborted) setLast({ ...answer, key });
    };
    const attempt = (): Promise<T> => {
      abort.signal.throwIfAborted();
      return latestAsk.current(abort.signal);
    };
    backend.untilAnswered(attempt).then(
      value => settle({ value }),
      (error: unknown) => settle({ error: errorText(error) }),
    );
    return () => abort.abort();
  }, [key, latestAsk]);
  return last?.key === key ? last : {};
}

let serverInfo: ServerInfo | undefined;

export function useServerInfo(): ServerInfo | undefined {
  return useAnswer('server', async () => (serverInfo ??= await backend.info())).value ?? serverInfo;
}
