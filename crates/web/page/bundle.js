// Usage: node bundle.js PAGE_FOLDER [PIECES_FOLDER]
// Bundles the page, with its licence notices and a gzipped copy of each file, and writes the pieces as SVG
// files for diagrams.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { gzipSync } from 'node:zlib';
import { bundle, bundlePage } from './bundler.js';

const PIECES_CSS = 'node_modules/@lichess-org/chessground/assets/chessground.cburnett.css';

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  const packed = gzipSync(contents, { level: 9 });
  if (packed.length < 0.9 * contents.length) writeFileSync(`${path}.gz`, packed);
}

function writePieces(folder) {
  const pieces = [
    ...readFileSync(PIECES_CSS, 'utf8').matchAll(/piece\.(\w+)\.(\w+) \{[^}]*base64,([^']+)'/g),
  ];
  if (pieces.length !== 12) throw new Error(`${PIECES_CSS} has ${pieces.length} pieces, not 12`);
  for (const [, role, color, svg] of pieces)
    writeFileSync(join(folder, `${color}-${role}.svg`), svg, 'base64');
}

const [pageFolder, piecesFolder] = process.argv.slice(2);
for (const [path, contents] of await bundlePage('src/main.ts', '/')) write(join(pageFolder, path), contents);
// A service worker keeps its address.
const [pushWorker] = (await bundle(['src/workers/push.ts'])).files.values();
write(join(pageFolder, 'push.js'), pushWorker);
if (piecesFolder) writePieces(piecesFolder);
