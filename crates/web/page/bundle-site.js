// The last step of scripts/site, whose arguments it takes. `--built` names the folder of the modules and their
// licences, and `--from` the caller's. `--check` only checks the arguments, so that a slip is told before the long build.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { URL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle, bundlePage } from './bundler.js';
import { siteTables, tableNames } from './bundle-tables.js';

const SERVICE_WORKER = 'offline.js';
const PUZZLES = '../../study/src/puzzle/puzzles.txt';
const BOOK = '../../study/src/book/book.bin';
/** Only other programs ask for these, or the page when it needs one. */
const NOT_KEPT = /^(index\.html|preview\.png|licences\/|assets\/endings\/)/;

function webAddress(option, text) {
  if (!URL.canParse(text) || !/^https?:$/.test(new URL(text).protocol))
    throw new Error(`--${option} must be an address that begins with https:// or http://, not "${text}"`);
  return new URL(text).href;
}

function readArguments() {
  const text = { type: 'string' };
  const options = {
    url: text,
    club: text,
    endings: text,
    from: text,
    built: text,
    check: { type: 'boolean' },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [folder, extra] = positionals;
  if (extra !== undefined) throw new Error(`"${extra}" is neither an option nor the one folder`);
  const holds = existsSync(folder) ? readdirSync(folder).filter(name => !name.startsWith('.')) : [];
  const isOurs = name =>
    name === SERVICE_WORKER && readFileSync(join(folder, name)).includes('Avalanche chess');
  if (holds.length && !holds.some(isOurs))
    throw new Error(`${folder} holds other files: give a folder that is new, empty or an earlier site`);
  const [url, club] = ['url', 'club'].map(option =>
    values[option] ? webAddress(option, values[option]) : undefined,
  );
  const endings = values.endings === undefined ? undefined : resolve(values.from ?? '', values.endings);
  if (endings) tableNames(endings);
  return { ...values, folder, url: url?.replace(/\/?$/, '/'), club, endings };
}

async function siteFiles({ built, url = '', club, endings }) {
  const modules = join(built, 'modules');
  const names = ['board', 'engine'];
  const workers = await bundle(
    names.map(name => `src/workers/${name}.ts`),
    {
      alias: Object.fromEntries(names.map(name => [`wasm/${name}`, join(modules, `${name}.js`)])),
      // The page hands each worker its module, so the glue never looks for one.
      logOverride: { 'empty-import-meta': 'silent' },
    },
  );
  const wasm = await bundle(names.map(name => ({ in: join(modules, `${name}_bg.wasm`), out: name })));
  const check = await bundle(['src/site/check.ts'], { target: 'es2015' });
  const filesOf = name => ({
    script: workers.pathOf(`workers/${name}.ts`),
    wasm: wasm.pathOf(`${name}_bg.wasm`),
  });
  const tables = endings ? await siteTables(endings, modules) : [];
  const data = await bundle(
    [
      { in: PUZZLES, out: 'puzzles' },
      { in: BOOK, out: 'book' },
    ],
    { loader: { '.txt': 'copy', '.bin': 'copy' } },
  );
  const BUILD = JSON.stringify({
    board: filesOf('board'),
    engine: filesOf('engine'),
    puzzles: data.pathOf('puzzles.txt'),
    book: data.pathOf('book.bin'),
    club,
    tables: Object.fromEntries(tables.map(({ name, path }) => [name, path])),
  });
  const files = new Map([
    ...(await bundlePage('src/site-main.ts', '', { BUILD })),
    ...workers.files,
    ...wasm.files,
    ...check.files,
    ...data.files,
    ...tables.map(({ path, contents }) => [path, contents]),
  ]);

  const licences = join(built, 'licences');
  const library = "Rust's standard library is in the modules too: see licences/COPYRIGHT.html";
  files.set(
    'licences.txt',
    [files.get('licences.txt'), readFileSync(join(licences, 'crates.txt')), library].join('\n'),
  );
  for (const name of readdirSync(join(licences, 'rust-standard-library')))
    files.set(`licences/${name}`, readFileSync(join(licences, 'rust-standard-library', name)));

  const hash = [...files.values()].reduce(
    (hash, contents) => hash.update(contents),
    createHash('sha256').update(url),
  );
  const version = hash.digest('hex').slice(0, 12);
  const html = files
    .get('index.html')
    .replace('"/preview.png"', () => `"${url.replaceAll('&', '&amp;')}preview.png"`)
    .replace('</head>', `<meta name="version" content="${version}" /></head>`)
    .replace('</body>', `<script src="${check.pathOf('check.ts')}"></script></body>`);
  const SITE = JSON.stringify({
    version,
    html,
    files: [...files.keys()].filter(path => !NOT_KEPT.test(path)),
  });
  const [offline] = (await bundle(['src/workers/offline.ts'], { define: { SITE } })).files.values();
  return files.set('index.html', html).set(SERVICE_WORKER, offline);
}

try {
  const given = readArguments();
  if (!given.check) {
    const files = await siteFiles(given);
    rmSync(join(given.folder, 'assets'), { recursive: true, force: true });
    for (const [path, contents] of files) {
      mkdirSync(dirname(join(given.folder, path)), { recursive: true });
      writeFileSync(join(given.folder, path), contents);
    }
    process.stdout.write(`The site is in ${given.folder}\n`);
  }
} catch (error) {
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = 1;
}
