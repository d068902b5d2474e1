import { test as base, expect } from '@playwright/test';
import { FileHost } from './file-host';
import { Player } from './player';
import { Proxy } from './proxy';
import { Server } from './server';
import { SitePlayer } from './site-player';

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const IPHONE = { ...PHONE, viewport: { width: 390, height: 664 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 560 } };

/** Marks a test of what the site does not have. */
export const SERVER_ONLY = { tag: '@server' };

/** Each test has a server of its own, and fails if any of its pages reports an error on the console. */
export const test = base.extend({
  /** Which backend the visitors meet: `server` or `site`. */
  backend: ['server', { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async host({}, use) {
    const host = new FileHost();
    await host.start();
    await use(host);
    await host.kill();
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async server({}, use) {
    const server = new Server();
    try {
      await server.start();
      await use(server);
    } finally {
      await server.remove();
    }
  },

  /** A proxy, which a player goes through once it is made their `server`. */
  async network({ server }, use) {
    const proxy = new Proxy();
    await proxy.start(server);
    await use(proxy);
    proxy.close();
  },

  /**
   * Brings in another visitor, with cookies and storage of their own. It takes the options of a browser context,
   * `on` for the other backend, or `beside` for a second tab of a visitor's.
   */
  async visit({ browser, backend, server, host }, use) {
    const players = [];
    await use(async ({ beside, on = backend, ...options } = {}) => {
      const page = await (beside?.page.context() ?? (await browser.newContext(options))).newPage();
      players.push(on === 'site' ? await new SitePlayer(page, host).arrive() : new Player(page, server));
      return players.at(-1);
    });
    const errors = players.flatMap(player => player.errors);
    for (const { page } of players) await page.context().close();
    expect(errors).toEqual([]);
  },

  async player({ visit }, use) {
    await use(await visit());
  },

  page: ({ player }, use) => use(player.page),
});
