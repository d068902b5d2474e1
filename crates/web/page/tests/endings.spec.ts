import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { tab } from './support/analysis';
import { expect, PHONE, SERVER_ONLY, test } from './support/fixtures';
import { makeTables } from './support/server';

const PAWN = '8/8/8/2k5/K7/8/P7/8 w';
const panel = player => player.page.getByLabel('Endings', { exact: true });
const turns = (player, heading) => panel(player).getByLabel(heading).getByRole('button');

async function openEnding(player, fen) {
  await player.open(`/analysis?fen=${encodeURIComponent(fen)}`);
  const opener = player.button('Endings').or(tab(player, 'Endings'));
  if ((await opener.getAttribute('aria-expanded')) !== 'true') await opener.click();
}

test('every move and push has its exact result, and the engine agrees', async ({ player, page, server }) => {
  makeTables(server.tables);
  await openEnding(player, PAWN);
  await expect(panel(player)).toContainText('White wins in 15');
  await expect(turns(player, 'Winning')).toHaveText(['Ka5Win in 15']);
  await expect(turns(player, 'Drawing')).toHaveCount(3);
  await expect(page.getByRole('region', { name: 'Engine' })).toContainText(/#15.*Endgame tables/);
  await player.expectAccessible();

  await turns(player, 'Winning').click();
  await expect(turns(player, 'Losing').first()).toHaveText(/\/a3Loss in 14$/);
  await openEnding(player, '8/8/8/8/8/5k2/6R1/K7 w - - 80 90');
  await expect(panel(player)).toContainText('unless the fifty-move rule comes first');
  await expect(page.locator('.engine .score')).toHaveText('0.00');
  await openEnding(player, 'k7/7r/8/8/8/8/8/KQ5R w');
  await expect(panel(player)).toContainText('needs the table KQRvKR');
});

test('each position’s list begins with its best turn', async ({ visit, server }) => {
  makeTables(server.tables);
  const player = await visit(PHONE);
  await openEnding(player, '8/8/8/8/4k3/8/8/KQ6 b');
  await turns(player, 'Losing').first().tap();
  await turns(player, 'Winning').last().scrollIntoViewIfNeeded();
  await expect(panel(player).getByText(/^White wins in/)).not.toBeInViewport();
  await player.move('b1b2');
  await expect(turns(player, 'Losing').first()).toBeVisible();
  await expect(panel(player).getByText(/^White wins in/)).toBeInViewport({ ratio: 1 });
});

test('the app offers to make the tables, and to mend one', SERVER_ONLY, async ({ visit, server }) => {
  truncateSync(join(makeTables(server.tables), 'KPvK.dtm'), 100);
  const player = await visit(PHONE);
  await player.withoutEngine();
  await openEnding(player, PAWN);
  await expect(panel(player)).toContainText('The table KPvK is truncated.');
  await player.button('Make it again').dblclick();
  await expect(panel(player)).toContainText('White wins in 15');
  await expect(player.page.locator('.tree .turn')).toHaveCount(0);

  await player.open('/settings');
  await expect(player.page.getByRole('progressbar', { name: 'Making the endgame tables' })).toBeVisible();
  await expect(player.page.getByText(/^\d+ of 33 tables are made/)).toBeVisible();
});
