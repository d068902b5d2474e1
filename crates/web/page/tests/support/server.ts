import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

function program() {
  if (!process.env.AVALANCHE_BIN) throw new Error('Set AVALANCHE_BIN to the path of avalanche-chess.');
  return resolve(process.env.INIT_CWD ?? '', process.env.AVALANCHE_BIN);
}

/** Makes the three-man tables. */
export function makeTables(folder) {
  execFileSync(program(), ['endings', 'build', '--men', '3', '--dir', folder], { stdio: 'ignore' });
  return folder;
}

export function nativeBench() {
  const [nodes, speed] = String(execFileSync(program(), ['bench']))
    .match(/\d+(?= nodes| nps)/g)
    .map(Number);
  return { nodes, seconds: nodes / speed };
}

/** The real program, serving on loopback from a data folder of its own. */
export class Server {
  url = '';
  /** More options of `serve`. */
  options = [];
  #data = mkdtempSync(join(tmpdir(), 'avalanche-'));
  #process;

  /** Where it looks for endgame tables. */
  get tables() {
    return join(this.#data, 'endings');
  }

  /** Starts it, on the port that it had before unless told otherwise. */
  async start({ newPort = false } = {}) {
    const port = this.url && !newPort ? new URL(this.url).port : 0;
    const child = spawn(program(), [
      'serve',
      '--listen',
      `127.0.0.1:${port}`,
      '--data',
      this.#data,
      ...this.options,
    ]);
    this.#process = child;
    let log = '';
    child.stderr.on('data', text => (log += text));
    const line = await new Promise((found, failed) => {
      createInterface(child.stdout).once('line', found);
      child.once('error', failed);
      child.once('close', () => failed(new Error(`The server stopped: ${log}`)));
    });
    this.url = new URL(line.match(/http\S+/)[0]).origin;
  }

  /** Ends it without warning, as a power cut would. */
  async kill() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'close');
  }

  async remove() {
    await this.kill();
    rmSync(this.#data, { recursive: true, force: true });
  }
}
