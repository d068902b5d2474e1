import { backend, Refused } from './backend';
import type { FileContents, GameTree, ReadQuery } from './types';

const FILE_MB = 4;
const TOO_LARGE = `the board opens files of up to ${FILE_MB} MB: import a larger one into My games`;

export async function readFile(file: Blob, query: ReadQuery = {}): Promise<FileContents> {
  if (file.size > FILE_MB << 20) throw new Refused('other', TOO_LARGE);
  return backend.readFile(file, query);
}

/** The tree of a stored game. */
export async function readPgn(pgn: string): Promise<GameTree> {
  const { tree, error } = await readFile(new Blob([pgn]));
  if (!tree) throw new Error(error ?? 'the game cannot be read');
  return tree;
}
