// Whatever is asked for between a move and its push heeds that move.
import { expect, SERVER_ONLY, test } from './support/fixtures';
import { seatTwo } from './support/games';

const arrows = ({ page }) => page.locator('.cg-shapes line');

test('a hint after a move is a safe push for that move', async ({ player }) => {
  const fen = '2r1qn1r/1n2P2k/1P1p1p2/5P1p/4N2P/2bNQ1p1/B2B4/3b1RK1 w - - 0 14';
  await player.newGame({ opponent: 'engine', level: 1, fen });
  await player.move('g1h1');
  await player.button('Hint').click();
  // Of the two pawns that can be pushed, the one on g3 would check the king.
  await expect(player.prompt).toContainText('Hint: push d6 to d5.');
  await expect(arrows(player)).toHaveCount(1);
});

test('a hint after a move that throws the win away names the better turn', async ({ player }) => {
  await player.newGame({ opponent: 'engine', level: 1, fen: '7k/p7/4K1P1/8/8/8/8/8 w' });
  await player.move('e6d5');
  await player.button('Hint').click();
  await expect(player.prompt).toContainText('Hint: push a7 to a6. Better: undo, and play Kf7/a6.');
  await player.button('Undo').click();
  await expect(player.prompt).toContainText('Hint: play Kf7/a6.');
  await expect(arrows(player)).toHaveCount(2);
});

test('Take back undoes only the move that waits', async ({ player }) => {
  await player.newGame({ opponent: 'engine', level: 1 });
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await player.move('a1a2');
  await player.stage('push');
  await player.button('Take back').click();
  await expect(player.square('a1')).toHaveAccessibleName('a1, white rook');
  expect((await player.stored()).turns).toHaveLength(2);
});

test('Take back asks a friend for nothing while a move waits', SERVER_ONLY, async ({ visit }) => {
  const [host, guest] = await seatTwo(visit);
  await host.play('e2e4,a7a6');
  await guest.play('e7e5,a2a3');
  await host.move('g1f3');
  await host.button('Take back').click();
  await host.stage('move');
  expect((await host.stored()).offers.takeback).toBeNull();
});

test('a lesson keeps a right move and shows its push, and undoes a wrong one', async ({ player }) => {
  await player.open('/learn/first-trap');
  await player.move('g1f3');
  await player.button('Show me').click();
  await expect(player.prompt).toContainText('Play Qh5/b6+.');
  await player.move('d1h5');
  await expect(player.prompt).toContainText('Push b7 to b6.');
  await expect(arrows(player)).toHaveCount(1);
  await player.push('b7b6');
  await player.button('Go on').click();

  // The lesson's own solution begins with Nf3.
  await player.move('b1c3');
  await player.button('Show me').click();
  await expect(player.prompt).toContainText('Push g6 to g5.');
  await player.push('g6g5');
  await expect(player.prompt).toContainText('checkmate');
});
