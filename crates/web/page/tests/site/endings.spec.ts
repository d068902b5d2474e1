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
  await expect(panel(player)).toHaveText('The table KRvK.dtm is truncated.');
  await page.reload();
  await expect(panel(player)).toContainText('White wins in 16');
});
