import { expect, test } from '../support/fixtures';
import { puzzleOf } from '../support/puzzles';

const outcome = ({ page }) => page.locator('.backup [role=status]');

async function backUp(player) {
  await player.open('/settings');
  await expect(player.page.getByText(/avalanche-chess \d/)).toBeVisible();
  return player.downloaded('Back up');
}

async function restore(player, text) {
  await player.open('/settings');
  const file = { name: 'backup.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  await player.page.locator('input[type=file]').setInputFiles(file);
}

for (const [from, to] of [
  ['site', 'site'],
  ['site', 'server'],
  ['server', 'site'],
]) {
  test(`a backup carries games, puzzles and settings from the ${from} to the ${to}`, async ({ visit }) => {
    const [before, after] = [await visit({ on: from }), await visit({ on: to })];
    await before.newGame();
    await before.play('e2e4,f7f6');
    await expect(before.turns).toHaveCount(1);
    const { id, key } = puzzleOf(1, 'push-mate');
    await before.open(`/puzzles/${id}`);
    await before.play(key);
    await expect(before.page.getByRole('status', { name: 'Puzzle' })).toContainText('Solved');
    const rating = await before.page
      .getByRole('region', { name: 'Your rating' })
      .locator('strong')
      .textContent();
    await before.open('/settings');
    await before.page.getByRole('radio', { name: 'Dark' }).check();
    const backup = await backUp(before);

    await restore(after, backup);
    await expect(outcome(after)).toContainText('Restored 1 game and 1 puzzle result.');
    await expect(after.page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await restore(after, backup);
    await expect(outcome(after)).toHaveText(
      'Restored 0 games and 0 puzzle results. 1 game was here already.',
    );
    await after.open('/puzzles');
    await expect(after.page.getByRole('region', { name: 'Your rating' })).toContainText(
      `${rating} 1 of 1 solved`,
    );
    await after.open('/games');
    await after.page.locator('.tile > div > a').click();
    await expect(after.page).toHaveURL(from === to ? /\/game\// : /\/analysis/);
    await expect(after.page.getByRole('button', { name: 'e4/f6' }).first()).toBeVisible();
  });
}

test('a backup joins its daily streak to the one here, and keeps the better best', async ({
  player,
  page,
}) => {
  const store = days =>
    page.evaluate(text => localStorage.setItem('avalanche.daily', text), JSON.stringify(days));
  await player.open('/');
  await store({ day: 20_000, streak: 50, best: 60 });
  const backup = await backUp(player);
  for (const [day, streak] of [
    [20_001, 51],
    [20_002, 1],
  ]) {
    await store({ day, streak: 1, best: 1 });
    await restore(player, backup);
    await expect(outcome(player)).toContainText('Restored');
    const kept = await page.evaluate(() => localStorage.getItem('avalanche.daily'));
    expect(JSON.parse(kept)).toEqual({ day, streak, best: 60 });
  }
});

test('a backup never overwrites a game that has gone another way', async ({ player, page }) => {
  const id = await player.newGame();
  await player.play('e2e4,f7f6');
  await expect(player.turns).toHaveCount(1);
  const backup = await backUp(player);
  await player.open(`/game/${id}`);
  await player.button('Take back').click();
  await expect(player.turns).toHaveCount(0);
  await player.play('d2d4,h7h6');
  await expect(player.turns).toHaveCount(1);

  await restore(player, backup);
  await expect(outcome(player)).toContainText('1 game came as a record');
  await player.open(`/game/${id}`);
  await expect(player.turns).toHaveText(['d4/h6']);
  await player.open('/games');
  await expect(page.locator('.tile')).toHaveCount(2);
});

test('a backup that cannot be read says why, and one saved again by an editor is read', async ({
  player,
}) => {
  await player.newGame();
  const backup = await backUp(player);
  const changed = fields => JSON.stringify({ ...JSON.parse(backup), ...fields }, null, 2);
  for (const [text, message] of [
    [backup.slice(0, -9), 'damaged or cut short'],
    ['1. e4/f6 *', 'not a backup'],
    [changed({ version: 2 }), 'from a newer version'],
    [changed({ games: [7] }), '"games" is damaged'],
    [`\uFEFF${changed({}).replaceAll('\n', '\r\n')}`, '1 game was here already'],
  ]) {
    await restore(player, text);
    await expect(outcome(player)).toContainText(message);
  }
});

test('restored games that share a millisecond are all listed, in their order', async ({ player, page }) => {
  const games = Array.from({ length: 210 }, (_, index) => ({
    id: `g${index}`,
    updated: 1e12,
    pgn: `[White "P${index}"]\n\n1. e4/f6 *`,
  }));
  await restore(
    player,
    JSON.stringify({ format: 'avalanche-backup', version: 1, games, puzzles: [], browser: {} }),
  );
  await expect(outcome(player)).toContainText('Restored 210 games');
  await player.open('/games');
  // Past 200, the list is asked for in two pieces.
  for (let shown = 30; shown < games.length; shown += 30) {
    await expect(page.locator('.tile')).toHaveCount(shown);
    await player.button('Show more').click();
  }
  await expect(page.locator('.tile > div > a')).toHaveText(
    games.map((_, index) => new RegExp(`^P${209 - index}\\b`)),
  );
});

test('a friend’s backup never takes the place of one’s own side of a game by post', async ({
  player,
  page,
}) => {
  const id = await player.newGame({ opponent: 'friend', color: 'white' });
  const backup = JSON.parse(await backUp(player));
  Object.assign(backup.games[0].game, { seat: 'black', turns: 'e2e4,f7f6', revision: 9 });
  backup.games[0].pgn = '1. e4/f6 *';
  await restore(player, JSON.stringify(backup));
  await expect(outcome(player)).toContainText('1 game came as a record');
  await player.open(`/game/${id}`);
  await expect(page.locator('.board')).toHaveAttribute('data-orientation', 'white');
});
