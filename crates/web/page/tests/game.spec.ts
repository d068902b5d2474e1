import { expect, SERVER_ONLY, test } from './support/fixtures';

test('a new game takes two clicks, and the choices are remembered', async ({ player, page }) => {
  await player.open('/');
  await page.getByRole('radio', { name: 'One screen' }).click();
  await player.button('Start the game').click();
  await expect(player.prompt).toContainText('White’s move');

  await page.goBack();
  await page.getByRole('radio', { name: 'Engine' }).check();
  await page.getByRole('radio', { name: '3' }).check();
  await page.getByRole('radio', { name: 'Black' }).check();
  await page.getByRole('radio', { name: 'Minutes' }).check();
  await page.getByLabel('Each side has').selectOption('15');
  await page.getByLabel('Variant').selectOption('balanced-960');
  await page.getByRole('switch', { name: 'En passant' }).uncheck();
  await page.reload();
  await player.button('Play the engine').click();
  await expect(player.turns).toHaveCount(1);
  await expect(page.locator('.board')).toHaveAttribute('data-orientation', 'black');
  expect(await player.stored()).toMatchObject({
    variant: 'balanced-960-no-ep',
    players: { white: { level: 3 } },
    clock: { control: { initial: 900, increment: 5 } },
  });
});

test('a turn on the first screen’s board starts the game', async ({ player }) => {
  await player.open('/');
  await player.enter('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  expect((await player.stored()).turns[0]).toBe('a2a3,a7a6');
});

test('the form promises the balanced rule only where it will apply', async ({ player }) => {
  const form = player.page.getByRole('form', { name: 'New game' });
  await player.open('/?variant=balanced&fen=4k3/7p/8/8/8/8/8/R3K3');
  await expect(form).toContainText('The balanced rule does not apply in this position.');
  await expect(form).not.toContainText(/does not push|fairest/);
  await form.getByLabel('Position, as FEN').fill('4k3/pppppppp/8/8/8/8/PPPPPPPP/R3K3');
  await expect(form).toContainText('White does not push on the first turn.');
});

test('the engine is beaten from a position, once a bad one has been explained', async ({ player, page }) => {
  player.expectRefusal(400);
  await player.open('/');
  await page.getByRole('switch', { name: 'Own position' }).check();
  await page.getByLabel('Position, as FEN').fill('8/8/8/8/8/8/8/K7 w');
  await expect(page.locator('#fen-error')).toContainText('king');
  await page.getByLabel('Position, as FEN').fill('7k/p7/4K1P1/8/8/8/8/8 w');
  await player.button('Play the engine').click();
  await expect(page).toHaveURL(/\/game\//);

  // Only one turn wins, and the engine has only one answer to it.
  await player.button('Hint').click();
  await expect(player.prompt).toContainText('Hint: play Kf7/a6');
  await player.play('e6f7,a7a6');
  await expect(player.prompt).toContainText("White wins by Black's self-check");
  await expect(player.turns).toHaveCount(2);
  await player.button('Take back').click();
  await expect(player.turns).toHaveCount(0);
  await player.stage('move');
});

test('against the engine: take back, resign and rematch', async ({ player, page }) => {
  const id = await player.newGame({ opponent: 'engine', level: 1 });
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await player.button('Take back').click();
  await expect(player.turns).toHaveCount(0);
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);

  await player.button('Resign').click();
  await player.expectAccessible();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await expect(player.prompt).toContainText('Black wins by resignation');
  await player.button('Rematch').click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await expect(page.locator('.board')).toHaveAttribute('data-orientation', 'black');
  await expect(player.turns).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole('link', { name: 'To the rematch' })).toBeVisible();
});

test('the list is stepped through, the board flipped, and the game copied', async ({ visit }) => {
  const player = await visit({ permissions: ['clipboard-read', 'clipboard-write'] });
  const { page } = player;
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await player.newGame();
  await player.play('e2e4,d7d6', 'd6d5,a2a3', 'e4d5,a7a6');
  await expect(page.locator('.player.bottom .material')).toHaveText('+1');

  await player.turns.first().click();
  await expect(player.prompt).toContainText('After 1. e4/d6');
  await player.button('Copy FEN').click();
  await expect.poll(clipboard).toBe('rnbqkbnr/ppp1pppp/3p4/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1');
  await page.keyboard.press('ArrowLeft');
  await expect(player.square('e2')).toHaveAccessibleName('e2, white pawn');
  await player.button('Go to the end').click();
  await player.button('Flip the board').click();
  await expect(page.getByRole('gridcell').first()).toHaveAccessibleName('h1, white rook');
  await player.play('d8d5,b2b3');
  await player.button('Copy PGN').click();
  await expect.poll(clipboard).toContain('1. e4/d6 d5/a3 2. exd5/a6 Qxd5/b3');
});

test('a clock runs down, and the flag falls', async ({ player }) => {
  // The clocks start after two turns, so a slow machine cannot lose this game early.
  await player.newGame({ clock: { initial: 2, increment: 0 } });
  await player.play('e2e4,a7a6', 'e7e5,a2a3');
  await expect(player.prompt).toContainText('Black wins on time');
  await expect(player.page.getByRole('timer')).toHaveText(['0:02.0', '0:00.0']);
});

test('a reload in mid-turn goes back to the last whole turn', async ({ player }) => {
  await player.newGame();
  await player.play('e2e4,a7a6');
  await player.move('g8f6');
  await player.stage('push');
  await player.page.reload();
  await expect(player.square('g8')).toHaveAccessibleName('g8, black knight');
  await expect(player.prompt).toContainText('Nf6 had no push yet, so it was taken back.');
  await player.play('b8c6,h2h3');
  await expect(player.prompt).not.toContainText('taken back');
  await expect(player.turns).toHaveText(['e4/a6', 'Nc6/h3']);
});

test(
  'a turn finished while the server is away is played once it is back',
  SERVER_ONLY,
  async ({ player, server }) => {
    player.expectOutage();
    await player.newGame();
    await player.move('e2e4');
    await player.stage('push');
    await server.kill();
    await expect(player.page.getByRole('alert')).toContainText('The server is away');
    await player.expectAccessible();
    await player.push('f7f6');
    await server.start();
    await expect(player.turns).toHaveText(['e4/f6']);
    await expect(player.page.getByRole('alert')).toBeEmpty();
    await player.play('g8h6,a2a3');
  },
);

test(
  'after a restart on another port the game is in My games, and the engine answers',
  SERVER_ONLY,
  async ({ player, server }) => {
    player.expectOutage();
    // 960 has no book, so the engine is still thinking when the server dies.
    await player.newGame({ opponent: 'engine', level: 8, variant: '960' });
    await player.play('a2a3,a7a6');
    await server.kill();
    await server.start({ newPort: true });
    await player.open('/games');
    await player.page.getByRole('link', { name: /White against/ }).click();
    await expect(player.turns).toHaveCount(2);
    await expect(player.prompt).toContainText('Your move');
  },
);
