import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

const FOLDER = '/some/folder/';
/** A module's type is left out, as many hosts leave it out. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export function siteFolder() {
  if (!process.env.AVALANCHE_SITE) throw new Error('Set AVALANCHE_SITE to a folder that scripts/site wrote.');
  return resolve(process.env.INIT_CWD ?? '', process.env.AVALANCHE_SITE);
}

/** Serves the site's files from a subfolder on loopback, with no rewriting and no header of note. */
export class FileHost {
  url = '';
  /** In place of the site that was built. */
  folder;
  compresses = false;
  bytesSent = 0;
  /** Each answer waits for what this gives for its path. */
  delay = () => undefined;
  #server = createServer(async ({ url, headers }, response) => {
    const { pathname } = new URL(url, this.url);
    const path = pathname.startsWith(FOLDER) && (pathname.slice(FOLDER.length) || 'index.html');
    const file = path && (await readFile(join(this.folder ?? siteFolder(), path)).catch(() => undefined));
    if (!file) return response.writeHead(404).end();
    await this.delay(path);
    const tag = `"${createHash('sha1').update(file).digest('hex')}"`;
    if (headers['if-none-match'] === tag) return response.writeHead(304).end();
    response.setHeader('ETag', tag);
    const body = this.compresses ? gzipSync(file) : file;
    this.bytesSent += body.length;
    if (this.compresses) response.setHeader('Content-Encoding', 'gzip');
    response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
  });

  /** Starts it, on the port that it had before. */
  async start() {
    await once(this.#server.listen(this.url ? new URL(this.url).port : 0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}${FOLDER}`;
  }

  async kill() {
    const closed = new Promise(done => this.#server.close(done));
    this.#server.closeAllConnections();
    await closed;
  }
}
