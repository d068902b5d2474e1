import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, IPHONE, test as base } from './fixtures';

export const PASSWORD = 'correct horse';
const PUBLIC_URL = 'http://club.example.org';

/** Its server is one that others can reach, and that sends mail. Nothing connects to the public address. */
export const test = base.extend({
  /** Gives the path of the first link in the next mail, and that of the link that stops them. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async mail({}, use) {
    const child = spawn(process.execPath, [fileURLToPath(new URL('smtp-server.js', import.meta.url)), '0']);
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const next = async () => JSON.parse((await lines.next()).value);
    const links = async () => (await next()).text.match(new RegExp(`(?<=${PUBLIC_URL})\\S+`, 'g'));
    await use({ port: await next(), links });
    child.kill();
  },

  async server({ server, mail }, use) {
    await server.kill();
    const smtp = `smtp://club:secret@127.0.0.1:${mail.port}`;
    server.options = ['--public-url', PUBLIC_URL, '--smtp', smtp, '--mail-from', 'club@example.org'];
    await server.start();
    await use(server);
  },

  /** Brings in a visitor with a phone, who has signed up if they are given a name. */
  async phone({ visit }, use) {
    await use(async name => {
      const player = Object.assign(await visit(IPHONE), { input: 'touch' });
      if (name) await api(player, 'accounts', { name, password: PASSWORD });
      return player;
    });
  },
});

/** Posts to a public route, as the account that the player is signed in to. */
export async function api({ page, server }, route, data) {
  const response = await page.request.post(`${server.url}/api/${route}`, {
    data,
    headers: { Authorization: 'Bearer cookie' },
  });
  await expect(response).toBeOK();
  return response.json();
}

/** Gives the id of a game in which the first has White. */
export async function gameOf(white, black, terms) {
  const { id } = await api(white, 'challenges', terms);
  return (await api(black, `challenges/${id}/accept`)).game;
}

export const link = ({ page }, name) => page.getByRole('link', { name, exact: typeof name === 'string' });

/** Fills in a form's fields by their labels, and sends it. */
export async function submit(player, action, fields) {
  for (const [label, text] of Object.entries(fields))
    await player.page.getByLabel(label, { exact: true }).fill(text);
  await player.button(action).last().tap();
}

/** It passes axe, and is no wider than the phone. */
export async function expectFit(player) {
  await player.expectAccessible();
  expect(await player.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
    player.page.viewportSize().width,
  );
}
