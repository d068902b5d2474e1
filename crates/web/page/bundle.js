// Usage: node bundle.js PAGE_FOLDER [PIECES_FOLDER]
// Bundles the page, with its licence notices and a gzipped copy of each file, and writes the pieces as SVG
// files for diagrams.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import process from 'node:process';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const PIECES_CSS = 'node_modules/@lichess-org/chessground/assets/chessground.cburnett.css';
const PIECES_NOTICE = `The chess pieces (GPL-2.0-or-later)

Copyright Colin M. L. Burnett. They come with @lichess-org/chessground, and are used here under version 3 of
the GNU General Public License, whose text is given with that package.`;

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  const packed = gzipSync(contents, { level: 9 });
  if (packed.length < 0.9 * contents.length) writeFileSync(`${path}.gz`, packed);
}

/** The licence of each npm package that one of these files belongs to. */
function notices(files) {
  const folders = new Set(files.flatMap(file => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const packages = [...folders].sort().map(folder => {
    const read = file => readFileSync(join(folder, file), 'utf8').trimEnd();
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(folder).filter(file => /^(licen[cs]e|copying|notice)/i.test(file));
    if (texts.length === 0) throw new Error(`${name} has no licence file`);
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  const title = "Others' work in the page of Avalanche chess";
  return `${[title, PIECES_NOTICE, ...packages].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

async function writePage(folder) {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/main.tsx', 'src/styles/page.css', 'src/icon.svg'],
    outdir: join(folder, 'assets'),
    publicPath: '/assets',
    entryNames: '[name]-[hash]',
    loader: { '.woff2': 'file', '.svg': 'copy' },
    // The oldest with `color-mix()`, `:has()` and container queries, which esbuild cannot stand in for.
    target: ['es2022', 'chrome111', 'firefox121', 'safari16.4'],
    format: 'esm',
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    write: false,
  });
  for (const file of outputFiles) write(file.path, file.contents);

  const outputs = Object.entries(metafile.outputs);
  const url = path => `/assets/${basename(path)}`;
  const built = source => outputs.find(([, { inputs }]) => Object.keys(inputs).some(i => i.endsWith(source)));
  const preloads = built('src/main.tsx')[1]
    .imports.filter(({ kind }) => kind === 'import-statement')
    .map(({ path }) => `<link rel="modulepreload" href="${url(path)}" />`);
  const html = readFileSync('src/index.html', 'utf8')
    .replace(/"\.\/([^"]+)"/g, (_, source) => `"${url(built(`src/${source}`)[0])}"`)
    .replace('</head>', `${preloads.join('')}</head>`);
  write(join(folder, 'index.html'), html);
  write(join(folder, 'licences.txt'), notices(Object.keys(metafile.inputs)));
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
await writePage(pageFolder);
if (piecesFolder) writePieces(piecesFolder);
