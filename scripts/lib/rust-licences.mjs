// Usage: node rust-licences.mjs TARGET FOLDER [PACKAGE]
// Writes the licence notices of the crates that a package links on a target, of SQLite if it has that, and of Rust's
// standard library. It fails if it finds no text for one of them.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Those that the standard library's notice names without giving their texts. */
const STANDARD_LIBRARY_LICENCES = ['Apache-2.0', 'BSD-2-Clause', 'LLVM-exception', 'MIT', 'Unicode-3.0'];
/** For a licence that Rust has no copy of, a crate whose copy names no copyright holder. */
const LENDERS = { 'BSL-1.0': 'error-code' };

const [target, folder, product = 'avalanche-chess'] = process.argv.slice(2);

const read = path => readFileSync(path, 'utf8').replaceAll('\r\n', '\n').trimEnd();
const run = (program, words) =>
  execFileSync(program, words.split(' '), { encoding: 'utf8', maxBuffer: Infinity, stdio: [0, 'pipe', 2] });

const rustDocs = join(run('rustc', '--print sysroot').trim(), 'share', 'doc', 'rust');
const rustsCopy = licence => join(rustDocs, 'licenses', `${licence}.txt`);

/** Others' crates only. `cargo metadata` alone would add those that only tests and macros turn on. */
function linkedCrates() {
  const { packages } = JSON.parse(
    run('cargo', `metadata --locked --format-version 1 --filter-platform ${target}`),
  );
  const tree = run(
    'cargo',
    `tree --locked --package ${product} --target ${target} --edges normal,no-proc-macro --prefix none`,
  );
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  return packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

function licenceFiles(crate) {
  const root = dirname(crate.manifest_path);
  const names = readdirSync(root).filter(name =>
    /^((un)?licen[cs]e|copying|copyright|notice|authors)/i.test(name),
  );
  return names.sort().map(name => read(join(root, name)));
}

/** Some crates have their notice at the head of the source instead. */
function sourceNotice(crate) {
  const library = crate.targets.find(({ kind }) => kind.some(name => name.endsWith('lib')));
  const comment = read(library.src_path).match(/^\/\*.*?\*\//s)?.[0];
  return comment?.includes('Permission is hereby granted') ? [comment] : [];
}

/** The usual text of a licence that the crate offers, for one that is published with none. */
function usualText(crate, crates) {
  for (const licence of crate.license?.split(/ OR |\//) ?? []) {
    const lender = crates.find(({ name }) => name === LENDERS[licence]);
    if (lender) return licenceFiles(lender);
    if (existsSync(rustsCopy(licence))) {
      const holders = crate.authors.join(', ') || `the authors of ${crate.name}`;
      return [read(rustsCopy(licence)).replace('<year> <copyright holders>', holders)];
    }
  }
  throw new Error(`found no text for the licence of ${crate.name} (${crate.license})`);
}

function crateNotice(crate, crates) {
  const texts = [licenceFiles(crate), sourceNotice(crate)].find(found => found.length > 0);
  const heading = [
    `${crate.name} ${crate.version} (${crate.license})`,
    crate.authors.length > 0 && `Authors: ${crate.authors.join(', ')}`,
    crate.repository && `Source: ${crate.repository}`,
  ];
  return [heading.filter(Boolean).join('\n'), ...(texts ?? usualText(crate, crates))].join('\n\n');
}

function sqliteNotice({ manifest_path }) {
  const header = read(join(dirname(manifest_path), 'sqlite3', 'sqlite3.h'));
  const [, version] = header.match(/#define SQLITE_VERSION +"(.+)"/);
  const [disclaimer] = header.match(/The author disclaims copyright.*?(?=\n\*{3})/s);
  return `SQLite ${version} (public domain)\n\n${disclaimer.replace(/^\*\* ?/gm, '')}`;
}

function writeStandardLibrary(into) {
  const notice = join(rustDocs, 'COPYRIGHT-library.html');
  if (!existsSync(notice)) throw new Error(`${notice} is missing: use a Rust that rustup installed`);
  mkdirSync(into, { recursive: true });
  copyFileSync(notice, join(into, 'COPYRIGHT.html'));
  for (const licence of STANDARD_LIBRARY_LICENCES)
    copyFileSync(rustsCopy(licence), join(into, `${licence}.txt`));
}

writeStandardLibrary(join(folder, 'rust-standard-library'));
const crates = linkedCrates();
const notices = [
  `Others' crates in ${product} for ${target}`,
  ...crates.map(crate => crateNotice(crate, crates)),
];
writeFileSync(join(folder, 'crates.txt'), `${notices.join(`\n\n${'='.repeat(80)}\n`)}\n`);
const sqlite = crates.find(({ name }) => name === 'libsqlite3-sys');
if (sqlite) writeFileSync(join(folder, 'sqlite.txt'), sqliteNotice(sqlite));
