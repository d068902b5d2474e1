import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { siteFolder } from '../support/file-host';
import { expect, IPHONE, test } from '../support/fixtures';
import { puzzleOf } from '../support/puzzles';

const version = ({ page }) => page.locator('meta[name=version]');

test('with its host gone, the site plays the engine, reviews the game and sets a puzzle', async ({
  visit,
  host,
}) => {
  const player = Object.assign(await visit(IPHONE), { input: 'touch' });
  const { page } = player;
  await player.open('/');
  await player.installed();
  await host.kill();
  await page.reload();

  await player.button('Play the engine').tap();
  await expect(page).toHaveURL(/\/some\/folder\/#\/game\//);
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await page.reload();
  await player.resign();
  await expect(player.prompt).toContainText('You lost.');
  await page.getByRole('link', { name: 'Review' }).click();
  await expect(page.getByRole('row', { name: 'Accuracy' })).toContainText(/\d+%.*\d+%/);

  const { id, key } = puzzleOf(1, 'push-mate');
  await player.open(`/puzzles/${id}`);
  await player.play(key);
  await expect(page.getByRole('status', { name: 'Puzzle' })).toContainText('Solved');
});

test('the board shows after 200 KB, and the whole site is under 3 MB', async ({ player, host }) => {
  let release;
  const released = new Promise(resolve => (release = resolve));
  host.compresses = true;
  host.delay = path => path.endsWith('.wasm') && released;
  await player.open('/');
  await expect(player.square('e2')).toHaveAccessibleName('e2, white pawn');
  await player.page.evaluate(() => document.fonts.ready);
  const first = host.bytesSent;
  release();
  await player.installed();
  await player.enter('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  const whole = host.bytesSent;
  console.log(`The board shows after ${first} bytes, and the whole site is ${whole}.`);
  expect(first).toBeLessThan(200_000);
  expect(whole).toBeLessThan(3_000_000);
});

test('a first visit that loses the network goes on when it is back', async ({ player, host }) => {
  player.expectOutage();
  host.delay = path => /engine.*wasm/.test(path) && new Promise(() => undefined);
  await player.newGame({ opponent: 'engine', level: 1 });
  await player.play('a2a3,a7a6');
  await host.kill();
  await expect(player.page.getByRole('alert')).toContainText('The app has not loaded yet');
  host.delay = () => undefined;
  await host.start();
  await expect(player.turns).toHaveCount(2);
  await player.installed();
});

test('a new version arrives by itself, and waits until the game has been left', async ({
  player,
  page,
  host,
}) => {
  await player.newGame();
  await player.installed();
  const old = await version(player).getAttribute('content');
  await player.move('e2e4');

  // The next version has none of this one's scripts for the analysis board.
  const folder = test.info().outputPath('next');
  cpSync(siteFolder(), folder, { recursive: true });
  const gone = `assets/${readdirSync(join(folder, 'assets')).find(name => name.startsWith('Analysis'))}`;
  rmSync(join(folder, gone));
  const worker = readFileSync(join(folder, 'offline.js'), 'utf8');
  writeFileSync(join(folder, 'offline.js'), worker.replaceAll(old, 'next').replace(`"${gone}",`, ''));
  host.folder = folder;
  await page.evaluate(async () => {
    const told = new Promise(done => navigator.serviceWorker.addEventListener('message', done));
    document.dispatchEvent(new Event('visibilitychange'));
    await told;
  });

  await player.push('f7f6');
  await expect(player.turns).toHaveText(['e4/f6']);
  await player.goTo('Analysis');
  await expect(page.getByRole('switch', { name: 'Engine' })).toBeVisible();
  await expect(version(player)).toHaveAttribute('content', old);
  await player.goTo('Play');
  await expect(version(player)).toHaveAttribute('content', 'next');
  await page.getByRole('link', { name: 'Go on with your game' }).click();
  await expect(player.turns).toHaveText(['e4/f6']);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
});
