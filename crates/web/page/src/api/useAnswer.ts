import { useLayoutEffect, useState } from 'preact/hooks';
import { errorText } from '../lib/errors';
import { useLatest } from '../lib/hooks';
import { backend } from './backend';
import type { ServerInfo } from './types';

/** Neither `value` nor `error` is set while the answer is on its way. */
interface Answer<T> {
  value?: T;
  error?: string;
  /** The latest value, whatever its key. */
  last?: T;
}

/**
 * Asks the backend whenever `key` changes, and keeps asking while it is away. A null key asks nothing.
 * The answer to an earlier key is never the `value` of a later one.
 */
export function useAnswer<T>(key: string | null, ask: (signal: AbortSignal) => Promise<T>): Answer<T> {
  const [known, setKnown] = useState<Answer<T> & { key: string }>();
  const latestAsk = useLatest(ask);
  useLayoutEffect(() => {
    if (key === null) return;
    const abort = new AbortController();
    const settle = (answer: Answer<T>): void => {
      if (!abort.signal.aborted) setKnown(old => ({ ...answer, key, last: answer.value ?? old?.last }));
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
  return known?.key === key ? known : { last: known?.last };
}

let serverInfo: ServerInfo | undefined;

export function useServerInfo(): ServerInfo | undefined {
  return useAnswer('server', async () => (serverInfo ??= await backend.info())).value ?? serverInfo;
}
