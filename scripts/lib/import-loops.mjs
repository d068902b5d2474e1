// Fails if modules import each other, directly or through others. A folder counts as a module, and so does its own file.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const list = ['ls-files', '--cached', '--others', '--exclude-standard', 'crates/*/src/*'];
const files = execFileSync('git', list, { encoding: 'utf8' }).split('\n').filter(existsSync);
const moduleOf = file => file.replace(/(\/(mod|lib|main))?\.rs$|\.tsx?$/, '');
const read = file => readFileSync(file, 'utf8').replace(/\/\/.*|#\[cfg\(test\)\]\nmod \w+ \{[^]*/g, '');
const sources = new Map(
  files.filter(file => /(?<!\/tests)\.(rs|tsx?)$/.test(file)).map(file => [moduleOf(file), read(file)]),
);

/** `a::{b, c::d}` as `a::b` and `a::c::d`. */
function flatten(tree) {
  const flat = tree.replace(/([\w:]*)\{([^{}]*)\}/, (_, stem, list) =>
    list.replace(/[^,\s][^,]*/g, `${stem}$&`),
  );
  return flat === tree ? (tree.match(/[^,\s][^,]*/g) ?? []) : flatten(flat);
}
const matches = (module, pattern) => [...sources.get(module).matchAll(pattern)].map(match => match[1]);
const uses = module => matches(module, /\buse ([^;]+);/g).flatMap(flatten);
const nameOf = path => /\w*(?=\W*$)/.exec(path)[0];

/** The Rust module that defines a path, past any that only pass it on. */
function resolve(module, [name, ...rest]) {
  if (name === 'crate') return resolve(module.replace(/\/src\/.*/, '/src'), rest);
  if (name === 'super') return resolve(posix.dirname(module), rest);
  if (name === 'self') return resolve(module, rest);
  if (sources.has(`${module}/${name}`)) return resolve(`${module}/${name}`, rest);
  const passed = uses(module).find(path => nameOf(path) === name);
  return passed ? follow(module, passed) : module;
}
function follow(module, path) {
  const names = path.split(' as ')[0].trim().split('::');
  const isOurs = /^(crate|super|self)$/.test(names[0]) || sources.has(`${module}/${names[0]}`);
  return isOurs ? resolve(module, names) : undefined;
}

function imports(module) {
  if (module.includes('/page/'))
    return matches(module, /(?:from |import\()'(\.[^']+)'/g).map(path => posix.join(module, '..', path));
  const code = sources.get(module).replace(/\b(use [^;]+|mod \w+);/g, '');
  const used = uses(module).filter(path => new RegExp(`\\b${nameOf(path)}\\b`).test(code));
  return [...used, ...(code.match(/\b\w+(::\w+)+/g) ?? [])].flatMap(path => follow(module, path) ?? []);
}

// An import joins the two modules at which the paths of its ends part.
const edges = new Map();
for (const module of sources.keys())
  for (const target of imports(module).filter(target => target !== module)) {
    const ends = [module, target].map(end => end.split('/'));
    const depth = [...ends[0], ''].findIndex((name, index) => name !== ends[1][index]);
    const [from, to] = ends.map(end => end.slice(0, depth + 1).join('/'));
    edges.set(from, new Set(edges.get(from)).add(to));
  }
for (const start of edges.keys()) {
  const trails = new Map([[start, [start]]]);
  for (const [at, trail] of trails)
    for (const next of edges.get(at) ?? []) if (!trails.has(next)) trails.set(next, [...trail, next]);
  const loop = [...trails].find(([at]) => edges.get(at)?.has(start))?.[1];
  if (loop) [process.exitCode] = [1, console.error(`import loop: ${[...loop, start].join(' -> ')}`)];
}
