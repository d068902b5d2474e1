import { expect, test } from './support/fixtures';

const away = ({ page }) => page.getByRole('alert').getByText('The server is away');
const toast = ({ page }) => page.locator('.toast');

/** A visitor behind the proxy, whose browser holds all the idle connections that it can. */
async function behind(network, player) {
  player.server = network;
  player.expectOutage();
  await player.open('/learn');
  await player.page.evaluate(() =>
    Promise.all(Array.from({ length: 24 }, () => fetch('/internal/server', { cache: 'no-store' }))),
  );
  return player;
}

/** A game on the clock, after a turn each. White is to move, and Black is the one behind the proxy. */
async function timedGame(visit, network) {
  const [white, black] = [await visit(), await behind(network, await visit())];
  await black.page.clock.install();
  const id = await white.newGame({ opponent: 'friend', clock: { initial: 600, increment: 0 } });
  await black.open(`/game/${id}`);
  await black.button('Join the game').click();
  await white.play('e2e4,a7a6');
  await black.play('e7e5,a2a3');
  return [white, black];
}

/** Enters a whole turn that cannot be sent, and closes the page. Gives the game's address on the server. */
async function leaveTurn(player, network, server) {
  const id = await (await behind(network, player)).newGame();
  await player.stage('move');
  network.block();
  await player.enter('e2e4,f7f6');
  await expect(player.prompt).toContainText('even if you leave this page');
  await player.page.goto('about:blank');
  // Loading a page on a dead connection is the browser's own trouble.
  network.hangUp();
  network.unblock();
  return `${server.url}/api/games/${id}`;
}

test('a turn sent on a dead connection is sent again', async ({ player, network }) => {
  await (await behind(network, player)).newGame();
  await player.move('e2e4');
  network.swallow();
  await player.push('f7f6');
  await expect(player.turns).toHaveText(['e4/f6']);
  await player.play('g8h6,a2a3');
  await expect(away(player)).toBeHidden();
});

test('a waiting player is told within five seconds, and then sees the right clock run', async ({
  visit,
  network,
}) => {
  const [white, black] = await timedGame(visit, network);
  const { clock } = black.page;
  await clock.pauseAt(Date.now() + 5000);
  network.block();
  await white.play('g1f3,h7h6');
  await clock.runFor(5000);
  await expect(away(black)).toBeVisible();
  await clock.resume();
  await expect(black.page.locator('.clock.running')).toHaveCount(0);
  await black.expectAccessible();
  network.unblock();
  await expect(black.turns).toHaveCount(3);
  await expect(black.page.locator('.clock.running')).toHaveAccessibleName('Black’s clock');
});

test('the clocks stand still while the server is away', async ({ player, page, server }) => {
  player.expectOutage();
  await page.clock.install();
  await player.newGame({ clock: { initial: 600, increment: 0 } });
  await player.play('e2e4,a7a6', 'e7e5,a2a3');
  await server.kill();
  await expect(away(player)).toBeVisible();
  const times = await page.getByRole('timer').allTextContents();
  await page.clock.fastForward('11:00');
  await player.button('Flip the board').click();
  await expect(page.getByRole('timer')).toHaveText(times.reverse());
  await server.start();
  await expect(page.locator('.clock.running')).toHaveAccessibleName('White’s clock');
});

test('what must not be done twice is done once after a change of network', async ({ player, network }) => {
  await (await behind(network, player)).open('/');
  await player.stage('move');
  network.swallow();
  await player.button('Play the engine').click();
  await expect(player.page).toHaveURL(/\/game\//);
  await player.page.getByRole('link', { name: 'My games' }).click();
  await expect(player.page.locator('.tile')).toHaveCount(1);
});

test('long work goes on while the server answers, and is given up once it has not', async ({
  player,
  page,
  network,
}) => {
  await (await behind(network, player)).open('/');
  const creating = await player.hold(/api\/games$/);
  await player.button('Play the engine').click();
  await creating.asked;
  for (let pings = 0; pings < 3; pings++) await page.waitForResponse(/internal\/server$/);
  await expect(player.button('Play the engine')).toBeDisabled();
  network.swallow();
  await expect(toast(player)).toHaveText('The server is not answering.');
  await expect(player.button('Play the engine')).toBeEnabled();
});

test('a screen whose code is not yet loaded opens after a change of network', async ({ player, network }) => {
  await behind(network, player);
  network.swallow();
  await player.page.getByRole('link', { name: 'Puzzles' }).click();
  await player.stage(/move|choice/);
});

test('a turn entered while the server is away is played on the next visit', async ({
  player,
  network,
  server,
  request,
}) => {
  const game = await leaveTurn(player, network, server);
  await player.open('/learn');
  await expect(toast(player)).toHaveText('Your turn e4/f6 has now been played.');
  expect((await (await request.get(game)).json()).turns).toEqual(['e2e4,f7f6']);
  await expect.poll(() => player.page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test('a kept turn that can no longer be played is explained', async ({ player, network, server }) => {
  player.expectRefusal(409);
  const game = await leaveTurn(player, network, server);
  const { request } = player.page;
  const { seat } = await (await request.get(game.replace('/api/', '/internal/'))).json();
  await request.post(`${game}/resign`, { headers: { Authorization: `Bearer ${seat.token}` } });
  await player.open('/learn');
  await expect(toast(player)).toContainText(/Your turn e4\/f6 was not played\. .*over/);
  await player.button('Dismiss').click();
  await expect(toast(player)).toBeHidden();
});

test('the engine’s lines come again after their stream has fallen silent', async ({ player, network }) => {
  await behind(network, player);
  const asked = () => player.page.waitForResponse(/study\/lines/, { timeout: 0 });
  await Promise.all([asked(), player.open('/analysis?variant=960')]);
  network.swallow();
  expect((await asked()).ok()).toBe(true);
});

test('a turn outlasts a server that is busy for a moment', async ({ player }) => {
  player.expectRefusal(503);
  await player.newGame();
  const busy = route => route.fulfill({ status: 503, json: { error: 'try again' } });
  await player.page.route(/turns$/, busy, { times: 2 });
  await player.enter('e2e4,f7f6');
  await expect(player.turns).toHaveText(['e4/f6']);
});

test('a slow network that was taken for a dead one gets longer to answer', async ({ player, page }) => {
  player.expectOutage();
  await player.newGame();
  await player.move('e2e4');
  await page.route(/turns$|internal\/server$/, async route => {
    await new Promise(due => setTimeout(due, 3200));
    await route.continue().catch(() => undefined);
  });
  await player.push('f7f6');
  await expect(away(player)).toBeVisible();
  await expect(player.turns).toHaveText(['e4/f6']);
  await expect(away(player)).toBeHidden();
});
