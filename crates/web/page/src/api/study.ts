import { queryOf } from '../lib/query';
import { request, requestText, send, Unanswered } from './client';
import type {
  BookRow,
  FileContents,
  GameTree,
  Legality,
  RetryQuery,
  RetryVerdict,
  Sketch,
  StudiedLine,
} from './types';

const STUDY = '/internal/study';
const FILE_MB = 4;

export function expand(sketch: Sketch): Promise<GameTree> {
  return request('POST', `${STUDY}/tree`, { body: sketch });
}

export function writePgn(sketch: Sketch): Promise<string> {
  return requestText('POST', `${STUDY}/pgn`, { body: sketch });
}

export async function readFile(file: Blob, variant: string, pick?: number): Promise<FileContents> {
  if (file.size > FILE_MB << 20)
    throw new Error(`the board opens files of up to ${FILE_MB} MB: import a larger one into My games`);
  return request('POST', `${STUDY}/read?${queryOf({ variant, pick: pick?.toString() })}`, { body: file });
}

/** The tree of a stored game. */
export async function readPgn(pgn: string): Promise<GameTree> {
  const { tree, error } = await readFile(new Blob([pgn]), '');
  if (!tree) throw new Error(error ?? 'the game cannot be read');
  return tree;
}

export function checkLegality(variant: string, fen?: string): Promise<Legality> {
  return request('POST', `${STUDY}/legality`, { body: { variant, fen }, repeatable: true });
}

export function fetchBook(line: StudiedLine, signal: AbortSignal): Promise<BookRow[]> {
  return request('POST', `${STUDY}/book`, { body: line, signal, repeatable: true });
}

export function judgeRetry(body: RetryQuery, signal: AbortSignal): Promise<RetryVerdict> {
  return request('POST', `${STUDY}/retry`, { body, signal });
}

export function diagramAddress(
  query: Record<'variant' | 'fen' | 'turn' | 'flip', string | undefined>,
): string {
  return `${STUDY}/diagram?${queryOf(query)}`;
}

/** The engine's answers as they come. Aborting stops its search. Throws `Unanswered` if they fall silent. */
export async function* stream<T>(
  route: 'lines' | 'review' | 'solve',
  body: unknown,
  signal: AbortSignal,
): AsyncGenerator<T> {
  const response = await send('POST', `${STUDY}/${route}`, { body, signal, repeatable: true });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      signal.throwIfAborted();
      throw new Unanswered();
    });
    if (done) return;
    const lines = (unread + value).split('\n');
    unread = lines.pop() ?? '';
    // An empty line only keeps the connection alive.
    for (const line of lines) if (line) yield JSON.parse(line) as T;
  }
}
