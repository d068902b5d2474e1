import { expect, PHONE, SERVER_ONLY, test } from './support/fixtures';

const SMALL = { ...PHONE, viewport: { width: 390, height: 664 } };

function importFile({ page }, text) {
  const file = { name: 'club.pgn', mimeType: 'text/plain', buffer: Buffer.from(text) };
  return page.locator('input[type=file]').setInputFiles(file);
}

test('an import shows its warnings, and a second adds nothing', async ({ visit }) => {
  const player = await visit(SMALL);
  const { page } = player;
  const [note, titles] = [page.locator('.findings-note'), page.locator('.tile > div > a')];
  const file = `[White "Müller, Jürgen"]\n1. e4/f6 1-0\n\n[White "Cy"]\n*\n\n[White "Di"]\n1. e4/f5 *\n`;
  await player.open('/games');
  await importFile(player, file);
  await expect(note).toContainText('2 games imported');
  await expect(page.getByRole('list', { name: '1 warning' })).toHaveText(
    'Game 2, line 4: the game has no turns',
  );
  await expect(page.getByRole('list', { name: '1 game could not be read' })).toContainText('Game 3, line 8');
  await player.expectAccessible();

  await importFile(player, file);
  await expect(note).toContainText('Nothing imported from club.pgn. 2 games were here already.');
  await expect(titles).toHaveCount(2);
  await page.getByLabel('Player').fill('Jürgen Müller');
  await expect(titles).toHaveText(['Müller, Jürgen – Black']);
});

test(
  'a friend who joins while the tags are being edited keeps their name',
  SERVER_ONLY,
  async ({ player, visit }) => {
    const { page, server } = player;
    const id = await player.newGame({ opponent: 'friend' });
    await player.open('/games');
    await player.button('Edit tags').click();
    await page.getByRole('textbox', { name: 'Event' }).fill('Club night');
    const friend = await visit();
    await friend.page.request.post(`${server.url}/api/games/${id}/join`, { data: { name: 'Ben' } });
    await player.button('Save tags').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.reload();
    await expect(page.locator('.tile > div > a')).toHaveText('White against Ben');
  },
);

test('Back returns to the place in the list, and a new visit to its top', async ({ visit }) => {
  const player = await visit(SMALL);
  const { page } = player;
  await player.withoutEngine();
  await player.open('/games');
  const games = Array.from({ length: 70 }, (_, number) => `[White "Player ${number}"]\n1. e4/f6 *\n\n`);
  await importFile(player, games.join(''));
  await player.button('Dismiss').click();
  await player.button('Show more').click();
  const link = page.getByRole('link', { name: 'Player 20 – Black' });
  await link.click();
  await expect(page).toHaveURL(/analysis/);
  await player.stage('move');
  await page.goBack();
  await expect(link).toBeInViewport();
  await page.reload();
  await expect(link).toBeInViewport();

  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'My games' }).click();
  await expect(page.locator('.tile')).toHaveCount(30);
  await expect(page.getByRole('heading', { name: 'My games' })).toBeInViewport();
});
