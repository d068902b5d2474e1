import { expect } from '@playwright/test';
import { Player } from './player';

/** Runs in the page: lists what its workers are asked, and lets a test ask for a game that the form does not offer. */
function watchWorkers() {
  window.calls = [];
  window.Worker = class extends Worker {
    constructor(script) {
      super(script);
      this.script = script;
      this.addEventListener('message', ({ data }) => {
        this.isReady = true;
        if (data.reply) Object.assign(this.call, { reply: data.reply, answered: performance.now() });
      });
    }

    postMessage(message) {
      this.module ??= message.module;
      if (message.operation === 'create' && window.wantedGame)
        message.json = JSON.stringify([window.wantedGame, []]);
      window.calls.push((this.call = { ...message, worker: this }));
      super.postMessage(message);
    }
  };
}

/** A visitor to the site, whose `server` is a host of plain files. */
export class SitePlayer extends Player {
  async arrive() {
    await this.page.addInitScript(watchWorkers);
    return this;
  }

  /** Loads the page anew, which a change of the fragment alone would not. */
  async open(path) {
    const query = this.page.url().startsWith(`${this.server.url}#`) ? '?again' : '';
    await this.page.goto(`${this.server.url}${query}#${path}`);
  }

  async newGame(options = {}) {
    await this.open('/');
    await this.page.getByRole('form', { name: 'New game' }).evaluate(
      (form, game) => {
        window.wantedGame = game;
        form.requestSubmit();
      },
      { opponent: 'self', ...options },
    );
    await expect(this.page.locator('.game')).toBeVisible();
    await this.page.evaluate(() => delete window.wantedGame);
    return this.page.url().split('/').at(-1);
  }

  /** The page makes each screen from what the database holds. */
  async stored() {
    const { reply } = (await this.calls('screen')).findLast(call => call.reply);
    return JSON.parse(reply).value.game;
  }

  /** What the workers have been asked since the page was loaded, with any answers. */
  calls(operation) {
    return this.page.evaluate(
      name =>
        window.calls.filter(call => call.operation === name).map(({ json, reply }) => ({ json, reply })),
      operation,
    );
  }

  async reviewAskedBy(action) {
    const before = (await this.calls('reviewStage')).length;
    await action();
    await expect.poll(async () => (await this.calls('reviewStage')).length).toBeGreaterThan(before);
    return JSON.parse((await this.calls('reviewStage'))[before].json)[0];
  }

  async countSearches() {
    return async () => (await this.calls('lines')).filter(call => !call.reply).length;
  }

  async changeRecord(address, pgn) {
    await this.page.evaluate(
      async ([id, pgn]) => {
        const result = request => new Promise(done => (request.onsuccess = () => done(request.result)));
        const db = await result(indexedDB.open('avalanche'));
        const transaction = db.transaction('games', 'readwrite');
        const games = transaction.objectStore('games');
        const row = await result(games.get(id));
        if (pgn) games.put({ ...row, pgn });
        else games.delete(id);
        await new Promise(done => (transaction.oncomplete = done));
        db.close();
      },
      [address.split('game=')[1], pgn],
    );
  }

  /** Runs the engine's `bench` in a worker of its own. */
  async bench() {
    await this.open('/puzzles');
    await this.stage(/move|choice/);
    return this.page.evaluate(async () => {
      const { script, module } = window.calls.find(call => call.operation === 'nextPuzzle').worker;
      const worker = new Worker(script);
      worker.postMessage({ module, lock: 'bench' });
      worker.postMessage({ operation: 'bench', json: '[null]' });
      const reply = await new Promise(
        done => (worker.onmessage = ({ data }) => data.ready ?? done(data.reply)),
      );
      worker.terminate();
      const [nodes, seconds] = JSON.parse(reply).value;
      return { nodes, seconds };
    });
  }

  /** Waits until the whole site is kept for use with no network. */
  async installed() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });
    // The page's own last request began before the service worker, and would fail if the host went now.
    await this.page.waitForFunction(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('/book-')),
    );
  }
}
