import { Unanswered } from '../api/backend';
import { createStore } from '../lib/store';
import { BOARD_FILES, ENGINE_FILES, type ModuleFiles } from './build';
import type { BoardOperations, SearchOperations, StudyOperations } from './operations';
import { Pool } from './pool';
import type { Code } from './thread';

const RETRY_MS = 1500;

/** One core is left to the page. */
export const REVIEW_WORKERS = Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1));

/** True while something waits for a module that the network does not bring. */
export const offline = createStore(false);

export async function fetchPart(address: string): Promise<ArrayBuffer> {
  const unanswered = (): never => {
    throw new Unanswered('the app has not been loaded yet, and there is no network');
  };
  const response = await fetch(address).catch(unanswered);
  if (!response.ok) throw new Error(`a part of the app is missing (${response.status}): reload the page`);
  return response.arrayBuffer().catch(unanswered);
}

/** The script is kept too, so that starting a worker never needs the network. */
async function load(files: ModuleFiles): Promise<Code> {
  const [script, wasm] = await Promise.all([fetchPart(files.script), fetchPart(files.wasm)]);
  const module = await WebAssembly.compile(wasm);
  return { module, script: URL.createObjectURL(new Blob([script], { type: 'text/javascript' })) };
}

/** Loads once, unless that fails. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  const forget = (error: unknown): never => {
    loaded = undefined;
    throw error;
  };
  return () => (loaded ??= load().catch(forget));
}

const [boardSource, engineSource] = [once(() => load(BOARD_FILES)), once(() => load(ENGINE_FILES))];

// Three pools, so that nothing quick ever waits behind a search.
export const board = new Pool<BoardOperations>(boardSource, 1);
export const study = new Pool<StudyOperations>(engineSource, 2);
export const search = new Pool<SearchOperations>(engineSource, REVIEW_WORKERS + 2);

/** One after the other, so that the board has the whole network to itself. */
export async function loadModules(): Promise<void> {
  await boardSource();
  await engineSource();
}

export async function untilAnswered<T>(requests: () => Promise<T>): Promise<T> {
  for (let waited = false; ; waited = true) {
    try {
      const answer = await requests();
      if (waited) offline.set(false);
      return answer;
    } catch (error) {
      offline.set(error instanceof Unanswered);
      if (!offline.get()) throw error;
      await new Promise(resolve => setTimeout(resolve, RETRY_MS));
    }
  }
}
