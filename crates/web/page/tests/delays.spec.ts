import { expect, test } from './support/fixtures';

test('a typed turn that is read late is not played in another position', async ({ player }) => {
  await player.newGame();
  await player.play('e2e4,a7a6', 'e7e5,a2a3');
  const reading = await player.hold(/read-turn/);
  await player.type('Nf3/h6');
  await reading.asked;
  for (const left of [1, 0]) {
    await expect(player.page.locator('.tools .spinner')).toHaveCount(0);
    await player.button('Take back').click();
    await expect(player.turns).toHaveCount(left);
  }
  await reading.release();
  await expect(player.page.locator('.toast')).toContainText('The board has changed');
  expect((await player.stored()).turns).toEqual([]);
});

test('a push typed before its move has been read is still the push', async ({ player }) => {
  await player.newGame();
  await player.stage('move');
  const reading = await player.hold(/read-turn/);
  await player.type('e4');
  await player.type('f6');
  await reading.release();
  await expect(player.turns).toHaveText(['e4/f6']);
});

test('a typed move leaves even the only push to the player', async ({ player }) => {
  await player.newGame({ fen: '4k3/7p/8/8/8/8/8/R3K3 w - - 0 1' });
  await player.stage('move');
  await player.type('Ra2');
  await player.stage('push');
  expect((await player.stored()).turns).toEqual([]);
});

test('a turn on its way stays on the board, so that no other is sent after it', async ({ player }) => {
  await player.newGame();
  await player.play('e2e4,a7a6');
  const sending = await player.hold(/turns$/);
  await player.enter('e7e5,a2a3');
  await sending.asked;
  await player.button('Previous turn').click();
  await expect(player.prompt).toContainText('The start');
  await player.button('Next turn').click();
  await player.stage('done');
  await sending.release();
  await player.play('g1f3,h7h6');
  await expect(player.turns).toHaveText(['e4/a6', 'e5/a3', 'Nf3/h6']);
});

test('a socket that has died quietly is replaced after a turn', async ({ player }) => {
  let sockets = 0;
  await player.page.routeWebSocket(/live$/, socket => sockets++ > 0 && socket.connectToServer());
  await player.newGame();
  await player.play('e2e4,a7a6', 'e7e5,a2a3');
  await expect(player.turns).toHaveText(['e4/a6', 'e5/a3']);
});

test('a record that is read late does not take the visitor from another screen', async ({ player, page }) => {
  await player.open('/analysis');
  await player.button('Open').click();
  // Cancelling the file chooser must leave the dialog open.
  await page.locator('input[type=file]').dispatchEvent('cancel');
  await page.getByLabel('Record or FEN').fill('1. e4/f6');
  const reading = await player.hold(/study\/read/);
  await player.button('Open it').click();
  await reading.asked;
  await player.button('Close').click();
  await page.getByRole('link', { name: 'Learn' }).click();
  await reading.release();
  await expect(page).toHaveURL(/\/learn$/);
});
