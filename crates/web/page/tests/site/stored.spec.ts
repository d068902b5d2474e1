// The files in stored/ are as the site wrote them in each version of its formats. They never change.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures';

const stored = name => new URL(`stored/${name}`, import.meta.url);

async function expectAllThere(player) {
  const { page } = player;
  await player.open('/games');
  const titles = ['White against Engine Elo 850', 'Cy – Di', 'Two at one screen', 'White against a friend'];
  await expect(page.locator('.tile > div > a')).toHaveText(titles);
  await page.getByRole('link', { name: titles[0] }).click();
  await player.play('h2h3,h7h6');
  await expect(player.turns).toHaveText(['a3/a6', 'Nf6/a4', 'h3/h6', /./]);
  await player.open('/game/7qpdh756elto');
  await expect(player.button('Send link')).toBeVisible();
  await player.open('/game/stk1p5ens890');
  await expect(player.prompt).toContainText('White wins by checkmate');
  await expect(page.getByText('10:04')).toBeVisible();
  await player.open('/analysis?game=0iue221o39ac');
  await expect(page.locator('.tree')).toContainText(/d4.h6A note\..*c4.h6/);
  await player.open('/puzzles');
  await expect(page.getByRole('region', { name: 'Your rating' })).toContainText('1053 1 of 1 solved');
}

test('a database of version 1 opens whole', async ({ player, page, host }) => {
  await page.route('**/blank', route =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  );
  await page.goto(`${host.url}blank`);
  await page.evaluate(
    stores =>
      new Promise(done => {
        const request = indexedDB.open('avalanche', 1);
        request.onupgradeneeded = () => {
          for (const { name, indexes, items } of stores) {
            const store = request.result.createObjectStore(name, { keyPath: 'id' });
            for (const index of indexes) store.createIndex(index, index);
            for (const item of items) store.put(item);
          }
        };
        request.onsuccess = () => done(request.result.close());
      }),
    JSON.parse(readFileSync(stored('database-1.json'), 'utf8')),
  );
  await expectAllThere(player);
});

test('a backup of version 1 is restored whole', async ({ player, page }) => {
  await player.open('/settings');
  const file = {
    name: 'backup.json',
    mimeType: 'application/json',
    buffer: readFileSync(stored('backup-1.json')),
  };
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expectAllThere(player);
});
