import { test as base, expect } from '@playwright/test';
import { Player } from './player';
import { Proxy } from './proxy';
import { Server } from './server';

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const IPHONE = { ...PHONE, viewport: { width: 390, height: 664 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 560 } };

/** Each test has a server of its own, and fails if any of its pages reports an error on the console. */
export const test = base.extend({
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

  /** Brings in another visitor, with cookies of their own. It takes the options of a browser context. */
  async visit({ browser, server }, use) {
    const players = [];
    await use(async (options = {}) => {
      const context = await browser.newContext(options);
      players.push(new Player(await context.newPage(), server));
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
