// Usage: node try-program.mjs PROGRAM [EMULATOR...]
// Starts an installed program in an empty folder, loads its whole page, and plays a turn against its engine. It then kills
// the program, and starts it again to see that the game was kept.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const PATIENCE_MS = 120_000;
const CONTENT_TYPES = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

async function request(url, type, options = {}) {
  const answer = await fetch(url, options);
  const text = await answer.text();
  assert(answer.ok && text, `${url} answered ${answer.status}: ${text}`);
  assert(answer.headers.get('content-type').startsWith(type), `${url} is not ${type}`);
  return text;
}

/** Follows every mention of an asset, from the page through its scripts and styles, and counts them. */
async function loadPage(site) {
  const mentions = text =>
    (text.match(/(?<=(\/assets|\.)\/)[\w-]+-\w{8}\.\w+/g) ?? []).map(name => `/assets/${name}`);
  const assets = new Set(mentions(await request(site, 'text/html')));
  for (const path of assets) {
    const text = await request(site + path, CONTENT_TYPES[extname(path)] ?? '');
    for (const mention of mentions(text)) assets.add(mention);
  }
  for (const extension of Object.keys(CONTENT_TYPES))
    assert([...assets].map(extname).includes(extension), `the page has no ${extension} file`);
  return assets.size;
}

/** Gives the game, with the engine's reply. */
async function playTurn(site) {
  const api = async (path, options) =>
    JSON.parse(await request(`${site}/api/${path}`, 'application/json', options));
  const post = (path, body, headers) => api(path, { method: 'POST', body: JSON.stringify(body), headers });
  const { id, token } = await post('games', { opponent: 'engine', color: 'white' });
  let game = await post(`games/${id}/turns`, { ply: 0, turn: 'e4/f6' }, { Authorization: `Bearer ${token}` });
  while (game.turns.length < 2) game = await api(`games/${id}?after=${game.revision}`);
  assert.equal(game.turns[0], 'e2e4,f7f6');
  assert.match(game.turns[1], /^([a-h][5-8]){2},([a-h][2-5]){2}$/);
  return game;
}

const [program, ...emulator] = process.argv.slice(2);
const [command, ...words] = [...emulator, resolve(program)];
const folder = mkdtempSync(join(tmpdir(), 'avalanche-'));

async function whileServing(visit) {
  const server = spawn(
    command,
    [...words, 'serve', '--listen', '127.0.0.1:0', '--data', 'data', '--log-level', 'warn'],
    {
      cwd: folder,
      stdio: ['ignore', 'pipe', 'inherit'],
      // Ending the server also fails any request that is waiting for it.
      timeout: PATIENCE_MS,
      killSignal: 'SIGKILL',
    },
  );
  const closed = once(server, 'close');
  try {
    const [site] = await Promise.race([once(createInterface(server.stdout), 'line'), closed.then(() => [])]);
    assert(site, `${program} stopped before it served`);
    return await visit(site);
  } finally {
    server.kill('SIGKILL');
    await closed;
  }
}

try {
  const [assets, game] = await whileServing(async site => [await loadPage(site), await playTurn(site)]);
  const kept = await whileServing(site => request(`${site}/api/games/${game.id}`, 'application/json'));
  assert.deepEqual(JSON.parse(kept).turns, game.turns);
  console.log(
    `served the page with ${assets} assets, answered e4/f6 with ${game.turns[1]}, and kept the game`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
