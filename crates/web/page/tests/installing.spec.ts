import { expect, test } from './support/fixtures';

test('the page can be installed, and its link has a picture', async ({ player, page }) => {
  await player.open('/learn/push');
  const devTools = await page.context().newCDPSession(page);
  const { errors, manifest, data } = await devTools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: 'Avalanche chess', startUrl: new URL(player.server.url).href });
  expect(JSON.parse(data).display).toBe('standalone');
  expect(manifest.scope).toBe(manifest.startUrl);
  // Only a whole Chromium judges this. Its headless shell finds no fault in any page.
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  const picture = await page.locator('meta[property="og:image"]').getAttribute('content');
  const widths = await page.evaluate(
    addresses =>
      Promise.all(
        addresses.map(async src => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return image.width;
        }),
      ),
    [picture, ...manifest.icons.map(({ url }) => url)],
  );
  expect(widths).toEqual([1200, 192, 512, 512]);
});
