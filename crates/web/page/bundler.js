// What the served page and the site are both bundled with.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const PIECES_NOTICE = `The chess pieces (GPL-2.0-or-later)

Copyright Colin M. L. Burnett. They come with @lichess-org/chessground, and are used here under version 3 of
the GNU General Public License, whose text is given with that package.`;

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

/** Gives the files by their paths, a way to find the one made from a source, and the sources. */
export async function bundle(entryPoints, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints,
    outdir: 'assets',
    entryNames: '[name]-[hash]',
    loader: { '.woff2': 'file', '.svg': 'copy', '.wasm': 'copy' },
    // The oldest with `color-mix()`, `:has()` and container queries, which esbuild cannot stand in for.
    target: ['es2022', 'chrome111', 'firefox121', 'safari16.4'],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    ...options,
  });
  const madeFrom = source =>
    Object.entries(metafile.outputs).find(([, { inputs }]) =>
      Object.keys(inputs).some(input => input.endsWith(source)),
    );
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [`assets/${basename(path)}`, contents])),
    pathOf: source => madeFrom(source)[0],
    importsOf: source => madeFrom(source)[1].imports.filter(({ kind }) => kind === 'import-statement'),
    sources: Object.keys(metafile.inputs),
  };
}

/** All the page's files by their paths. `root` stands before each path that the page names. */
export async function bundlePage(entry, root, define = {}) {
  const { files, pathOf, importsOf, sources } = await bundle([entry, 'src/styles/page.css', 'src/icon.svg'], {
    format: 'esm',
    splitting: true,
    define,
  });
  const preloads = importsOf(entry).map(({ path }) => `<link rel="modulepreload" href="${root}${path}" />`);
  const html = readFileSync('src/index.html', 'utf8')
    .replaceAll('href="/', `href="${root}`)
    .replace(
      /"\.\/([^"]+)"/g,
      (_, source) => `"${root}${pathOf(source === 'main.ts' ? entry : `src/${source}`)}"`,
    )
    .replace('</head>', `${preloads.join('')}</head>`);
  for (const name of readdirSync('src/public')) files.set(name, readFileSync(join('src/public', name)));
  return files.set('index.html', html).set('licences.txt', notices(sources));
}
