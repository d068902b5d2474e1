import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { aim } from './finger';

/** One visitor at one page. `input` is how they work the board: click, drag, touch or keys. */
export class Player {
  input = 'click';
  /** What the console reported, less what the test expects. */
  errors = [];
  #expected = [];

  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.board = page.locator('.turn-board');
    this.prompt = page.getByRole('status', { name: 'Prompt' });
    this.turns = page.locator('.turn-list button');
    page.on('pageerror', error => this.errors.push(String(error)));
    page.on('console', message => {
      const text = message.text();
      // The site stops a search by revoking a blob that its worker asks for.
      if (message.location().url.startsWith('blob:') && text.includes('ERR_FILE_NOT_FOUND')) return;
      if (message.type() === 'error' && !this.#expected.some(known => known.test(text)))
        this.errors.push(text);
    });
  }

  /** Chromium itself logs each refused request, which a test may be about. */
  expectRefusal(status) {
    this.#expected.push(new RegExp(`^Failed to load resource: .* status of ${status}`));
  }

  /** Chromium itself logs each request that finds no server. */
  expectOutage() {
    this.#expected.push(
      /^Failed to load resource: net::ERR_/,
      /^WebSocket connection to .* failed/,
      /when fetching the script/,
    );
  }

  /** The analysis board starts with its engine off, in every page opened after this. */
  async withoutEngine() {
    await this.page.addInitScript(() => localStorage.setItem('avalanche.engine', '{"on":false}'));
  }

  async open(path) {
    await this.page.goto(this.server.url + path);
  }

  /** Creates a game through the API, with two at one screen unless told otherwise, and opens it. */
  async newGame(options = {}) {
    const data = { opponent: 'self', ...options };
    const response = await this.page.request.post(`${this.server.url}/api/games`, { data });
    expect(response.status(), await response.text()).toBe(201);
    const { id } = await response.json();
    await this.open(`/game/${id}`);
    return id;
  }

  /** Keeps back the requests whose address matches. Gives a wait for the first, and a way to let them go. */
  async hold(address) {
    let release;
    const released = new Promise(resolve => (release = resolve));
    await this.page.route(address, route => released.then(() => route.fallback()));
    return {
      asked: this.page.waitForRequest(address),
      /** Returns once the page has had an answer, and has drawn what it made of it. */
      release: async () => {
        // The page may have given the first try up, and asked again.
        // Chromium may report an answer that was read whole, as a stream, as aborted.
        const answered = new Promise(done => {
          const end = async request => address.test(request.url()) && (await request.response()) && done();
          this.page.on('requestfinished', end).on('requestfailed', end);
        });
        release();
        await answered;
        await this.#drawn();
      },
    };
  }

  /** The game on this page, as the server has it. */
  async stored() {
    const id = new URL(this.page.url()).pathname.split('/').at(-1);
    return (await this.page.request.get(`${this.server.url}/api/games/${id}`)).json();
  }

  /** Replaces the record at an analysis board's address behind the page's back, or deletes it. */
  async changeRecord(address, pgn) {
    const record = address.replace('/analysis?game=', '/internal/my-games/');
    const { request } = this.page;
    await expect(await (pgn ? request.put(record, { data: { pgn } }) : request.delete(record))).toBeOK();
  }

  async reviewAskedBy(action) {
    const [asked] = await Promise.all([this.page.waitForRequest(/study\/review/), action()]);
    return asked.postDataJSON();
  }

  /** Gives a count of the searches for the engine's lines that are under way. */
  async countSearches() {
    const open = new Set();
    this.page.on('request', request => request.url().endsWith('/study/lines') && open.add(request));
    this.page.on('requestfailed', request => open.delete(request));
    return () => open.size;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  /** Waits until the board asks for this step: choice, move or push. */
  async stage(name) {
    await expect(this.board).toHaveAttribute('data-stage', name);
  }

  async press(square) {
    if (this.input === 'keys') return this.#pressByKeys(square);
    const { x, y } = await this.#centre(square);
    await (this.input === 'touch' ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Gives a way to press where a control is now, by touch or by mouse as `input` says. */
  async aim(control) {
    await this.#steady(control);
    const press = await aim(control, this.input);
    return async at => {
      await press(at);
      await this.#drawn();
    };
  }

  /** Presses a control, and then the same spot once `changed` has seen the first press take effect. */
  async doubleTap(control, changed) {
    const press = await this.aim(control);
    await press();
    await changed?.();
    await press();
  }

  /** Takes a piece from one square to another, whether or not it is this player's turn. */
  async carry(from, to) {
    if (this.input !== 'drag') {
      await this.press(from);
      return this.press(to);
    }
    const [start, end] = [await this.#centre(from), await this.#centre(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    // Chessground notices a drag in its next animation frame.
    await this.#drawn();
    await this.page.mouse.up();
  }

  async move(move) {
    await this.stage('move');
    await this.carry(move.slice(0, 2), move.slice(2, 4));
  }

  async push(push) {
    await this.stage('push');
    await (this.input === 'drag'
      ? this.carry(push.slice(0, 2), push.slice(2, 4))
      : this.press(push.slice(0, 2)));
  }

  async choose(letter) {
    await this.stage('choice');
    const choice = this.button({ Q: /^Queen/, R: /^Rook/, B: /^Bishop/, N: /^Knight/ }[letter]);
    await (this.input === 'touch'
      ? choice.tap()
      : this.input === 'keys'
        ? choice.press('Enter')
        : choice.click());
  }

  /** Enters the steps of a turn in coordinate form, and waits for nothing after the last. */
  async enter(turn) {
    const steps = turn.split(',');
    if (steps[0].includes('@')) await this.choose(steps.shift()[0]);
    if (steps[0]) await this.move(steps[0]);
    if (steps[1]) await this.push(steps[1]);
  }

  /** Plays turns in coordinate form, each once the one before has reached the board. */
  async play(...turns) {
    for (const turn of turns) {
      await this.stage(/choice|move/);
      const before = await this.board.getAttribute('data-fen');
      await this.enter(turn);
      await expect(this.board).not.toHaveAttribute('data-fen', before);
    }
  }

  /** By the header, with no new load. */
  goTo(name) {
    return this.page.getByRole('navigation').getByRole('link', { name }).click();
  }

  async resign() {
    await this.button('Resign').click();
    await this.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  }

  /** The text of the file that a link, or a button of this name, gives. */
  async downloaded(target) {
    const control = target.click ? target : this.button(target);
    const [file] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    return readFileSync(await file.path(), 'utf8');
  }

  async type(text) {
    const field = this.page.getByRole('textbox', { name: 'Type a turn' });
    await field.fill(text);
    await field.press('Enter');
  }

  /** Fails on any finding of axe, whatever its weight. */
  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => [id, ...nodes.map(node => node.html)])).toEqual([]);
  }

  async #drawn() {
    await this.page.evaluate(
      () => new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
  }

  /** Playwright's own clicks wait for this by themselves. */
  async #steady(control) {
    await expect(control).not.toHaveAttribute('data-fresh');
  }

  async #centre(square) {
    await this.square(square).scrollIntoViewIfNeeded();
    await this.#steady(this.square(square));
    const { x, y, width, height } = await this.square(square).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async #pressByKeys(square) {
    const { keyboard } = this.page;
    const cursor = () => this.page.evaluate(() => document.activeElement.dataset.square);
    for (let tabs = 0; !(await cursor()); tabs++) {
      expect(tabs, 'Tab reaches the board').toBeLessThan(40);
      await keyboard.press('Tab');
    }
    const from = await cursor();
    const facing = (await this.page.locator('.board').getAttribute('data-orientation')) === 'white' ? 1 : -1;
    for (const [axis, less, more] of [
      [0, 'ArrowLeft', 'ArrowRight'],
      [1, 'ArrowDown', 'ArrowUp'],
    ]) {
      const distance = (square.charCodeAt(axis) - from.charCodeAt(axis)) * facing;
      for (let step = 0; step < Math.abs(distance); step++) await keyboard.press(distance > 0 ? more : less);
    }
    await keyboard.press('Enter');
  }
}
