import { link } from './support/analysis';
import { expect, test } from './support/fixtures';

const verdict = ({ page }) => page.getByRole('status', { name: 'Proof' });

async function openBehind(network, player, turns) {
  player.server = network;
  player.expectOutage();
  await player.open(link({ turns }));
  await player.stage('move');
}

test('the empty lines that keep a stream alive are skipped', async ({ player }) => {
  const report = { keys: [], tries: [], searched: 2, complete: true, progress: null };
  await player.page.route('**/study/solve', route =>
    route.fulfill({ body: `\n\n${JSON.stringify(report)}\n` }),
  );
  await player.withoutEngine();
  await player.open(link({ variant: 'standard' }));
  await player.button('Solve').click();
  await player.button('Prove').click();
  await expect(verdict(player)).toHaveText('White has no forced win in 2.');
});

test('the engine says that its connection is dead, and then goes on', async ({ player, network }) => {
  const engine = player.page.getByRole('region', { name: 'Engine' });
  await openBehind(network, player, 'e4/f6');
  await expect(engine).toContainText('Depth');
  network.block();
  await player.button('Previous turn').click();
  await expect(engine).toContainText('Reconnecting…');
  network.unblock();
  await expect(engine.locator('.standing')).toHaveCount(3);
});

test('a proof and a review say that their connection is dead', async ({ player, page, network }) => {
  await player.withoutEngine();
  await openBehind(network, player, 'e4/f6');
  await player.button('Solve').click();
  await page.getByLabel('The most moves').selectOption('20');
  await player.button('Prove').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  network.block();
  await player.button('Review the game').click();
  await expect(verdict(player)).toHaveText('Stopped early. The server is not answering.');
  await expect(page.getByRole('region', { name: 'Review' })).toContainText('The server is not answering.');
  network.unblock();
  await player.button('Review the game').click();
  await expect(page.getByRole('slider')).toBeVisible();
});
