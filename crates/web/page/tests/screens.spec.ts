import { expect, PHONE, SERVER_ONLY, test } from './support/fixtures';

const FIRST_LOAD_BYTES = 200_000;

for (const [name, options] of [
  ['a light desktop', { colorScheme: 'light' }],
  ['a dark phone', { ...PHONE, colorScheme: 'dark' }],
]) {
  test(`every screen fits ${name}, and axe finds nothing`, async ({ visit }) => {
    const player = await visit(options);
    const { page } = player;
    const check = async () => {
      await player.expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
    };
    await player.newGame({
      opponent: 'engine',
      name: 'W'.repeat(40),
      clock: { initial: 5400, increment: 0 },
    });
    await player.move('e2e4');
    await player.stage('push');
    await check();
    player.expectRefusal(404);
    for (const [path, ready] of [
      ['/', '[data-stage=move]'],
      ['/games', '.tile'],
      ['/puzzles', '[data-stage=move], [data-stage=choice]'],
      ['/puzzles/themes', '.tile'],
      ['/puzzles/mistakes', '.lede'],
      ['/learn/rules', '.lede'],
      ['/puzzles/zzzzzz', '.blank'],
      ['/learn', '.tile'],
      ['/learn/push', '[data-stage=move]'],
      ['/settings', '.keys'],
      ['/game/none', '.blank'],
    ]) {
      await player.open(path);
      await expect(page.locator(ready).first()).toBeVisible();
      await check();
    }
  });
}

test('every screen has an address, and Back works', async ({ player, page }) => {
  player.expectRefusal(404);
  await player.open('/no/such/page');
  await page.getByRole('link', { name: 'New game' }).click();
  for (const name of ['My games', 'Learn', 'Settings']) {
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await expect(page).toHaveTitle(`${name} · Avalanche chess`);
  }
  for (const heading of ['Learn', 'My games', 'Make your move', 'No such page']) {
    await page.goBack();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(heading);
  }
});

test('the first load is small, and all from this server', SERVER_ONLY, async ({ player, server }) => {
  await player.open('/');
  await player.stage('move');
  const loads = await player.page.evaluate(async () => {
    await document.fonts.ready;
    const entries = ['navigation', 'resource'].flatMap(type => performance.getEntriesByType(type));
    return entries.map(({ name, transferSize }) => ({ name, transferSize }));
  });
  expect(loads.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
  const bytes = loads.reduce((sum, { transferSize }) => sum + transferSize, 0);
  console.log(`The first load is ${bytes} bytes in ${loads.length} requests.`);
  expect(bytes).toBeGreaterThan(20_000);
  expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);
});
