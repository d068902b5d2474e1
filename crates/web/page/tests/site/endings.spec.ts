import { expect, test } from '../support/fixtures';

const panel = player => player.page.getByLabel('Endings', { exact: true });
const analysis = fen => `/analysis?fen=${encodeURIComponent(fen)}`;

test('a table is fetched only when a position needs it, once, and a damaged one is not kept', async ({
  player,
  page,
  host,
}) => {
  const asked = [];
  host.delay = path => void asked.push(...(/endings\/(\w+)/.exec(path)?.slice(1) ?? []));
  await player.open('/analysis?variant=standard');
  await expect(page.locator('.engine-lines .turn').first()).toBeVisible();
  expect(asked).toEqual([]);

  await player.open(analysis('8/8/8/8/8/5k2/6R1/K7 w'));
  await player.button('Endings').click();
  await expect(panel(player)).toContainText('White wins in 16');
  await page.reload();
  await expect(panel(player)).toContainText('White wins in 16');
  expect(asked).toEqual(['KRvK']);

  await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes('endings')));
    for (const request of await cache.keys())
      await cache.put(request, new Response((await (await cache.match(request)).blob()).slice(0, 999)));
  });
  await player.withoutEngine();
  await page.reload();
  await expect(panel(player).locator('.error')).toHaveText('The table KRvK.dtm is truncated.');
  await player.button('Try again').click();
  await expect(panel(player)).toContainText('White wins in 16');
});

test('with no network, a table that was never fetched is named, and the app goes on', async ({
  player,
  page,
}) => {
  player.expectOutage();
  await page.context().route('**/endings/*', route => route.abort('internetdisconnected'));
  await player.open(analysis('8/8/8/8/8/5k2/6R1/K7 w'));
  await player.button('Endings').click();
  await expect(panel(player).locator('.error')).toHaveText(
    'The table KRvK has not been fetched yet, and there is no network.',
  );
  await expect(page.locator('.engine-lines .turn').first()).toBeVisible();
  await expect(page.locator('.away')).toHaveCount(0);
  await page.context().unrouteAll();
  await player.button('Try again').click();
  await expect(panel(player)).toContainText('White wins in 16');
});
