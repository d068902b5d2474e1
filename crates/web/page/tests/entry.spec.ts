import { expect, PHONE, test } from './support/fixtures';

const SHORT_MATE = ['e2e3,g7g6', 'a7a6,a2a3', 'b1c3,g6g5', 'a6a5,h2h3', 'd1h5,f7f6'];
// The a-pawn is one push from its last rank, and pushing the d-pawn checks White's king.
const EVERY_STEP = '7k/8/8/3p4/8/4K3/p7/7N w - - 0 1';

for (const input of ['click', 'drag', 'touch', 'keys']) {
  test(`games are played to their end by ${input}`, async ({ visit }) => {
    const player = await visit(input === 'touch' ? PHONE : {});
    player.input = input;
    const activate = button =>
      input === 'touch' ? button.tap() : input === 'keys' ? button.press('Enter') : button.click();

    await player.newGame();
    await player.move('g1f3');
    await expect(player.prompt).toContainText('Now push a black pawn');
    await expect(player.page.getByRole('gridcell', { name: /can be pushed/ })).toHaveCount(8);
    await (input === 'keys' ? player.page.keyboard.press('Escape') : activate(player.button('Undo')));
    await expect(player.square('g1')).toHaveAccessibleName('g1, white knight');
    await player.play(...SHORT_MATE);
    await expect(player.prompt).toContainText('White wins by checkmate');
    expect(await player.stored()).toMatchObject({ turns: SHORT_MATE, result: '1-0' });

    await player.newGame({ fen: EVERY_STEP });
    await player.play('h1g3,a2a1', 'Q@a1,a1a2');
    await expect(player.prompt).toContainText('After Qa2, no push: White has no pawns');
    await player.move('g3f5');
    await activate(player.button('Move anyway'));
    await player.push('d5d4');
    await expect(player.prompt).toContainText("Black wins by White's self-check");
    expect((await player.stored()).turns).toEqual(['h1g3,a2a1', 'Q@a1,a1a2', 'g3f5,d5d4']);
  });
}

test('a losing push is marked, asks first, and is explained on the board', async ({ player }) => {
  await player.newGame({ fen: '6k1/b6p/8/2p5/8/8/6PP/1N4K1 w - - 0 1' });
  await player.move('b1c3');
  await expect(player.square('c5')).toHaveAccessibleName(/pushing it loses/);
  await expect(player.square('h7')).toHaveAccessibleName('h7, black pawn, can be pushed');
  await player.press('c4');
  await expect(player.page.getByRole('alertdialog')).toContainText('opens the line from the bishop on a7');
  await player.expectAccessible();
  await player.button('Go back').click();
  expect((await player.stored()).turns).toEqual([]);

  await player.press('c5');
  await player.button('Push anyway').click();
  await expect(player.prompt).toContainText(/Black wins by White's self-check.*pawn to c4 opens the line/);
  await expect(player.page.locator('.fatal')).toHaveCount(7);
  await expect(player.square('c4')).toHaveAccessibleName(/last push/);
  await player.expectAccessible();
});

test('with the warnings off, nothing is marked and nothing is asked', async ({ player }) => {
  await player.open('/settings');
  await player.page.getByRole('switch', { name: /Warn of losing pushes/ }).uncheck();
  await player.newGame({ fen: EVERY_STEP });
  await player.move('h1g3');
  await expect(player.square('d5')).toHaveAccessibleName('d5, black pawn, can be pushed');
  await player.push('d5d4');
  await expect(player.prompt).toContainText('self-check');
});

test('where every turn loses, the page says so and shows why', async ({ player }) => {
  await player.newGame({ fen: '7k/5K2/p5P1/8/8/8/8/8 b - - 0 1' });
  await expect(player.prompt).toContainText(/Every turn loses.*pawn to g7/);
  await expect(player.page.locator('.cg-shapes line')).toHaveCount(2);
  await player.play('a6a5,g6g7');
  await expect(player.prompt).toContainText("White wins by Black's self-check");
});

test('the choice shows which piece wins, and can be undone', async ({ player }) => {
  await player.newGame({ fen: '4P3/p5k1/8/8/8/8/r7/6K1 w - - 0 1' });
  const dialog = player.page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: /wins/ })).toHaveText(/Knight/);
  await player.expectAccessible();
  await player.choose('R');
  await expect(player.square('e8')).toHaveAccessibleName(/white rook/);
  await player.button('Undo').click();
  await player.play('N@e8');
  await expect(player.prompt).toContainText("White wins by Black's self-check");
});

test('a promotion can be cancelled, and castling is entered either way', async ({ player }) => {
  await player.newGame({ fen: '4k2r/P6p/8/8/8/8/7P/4K2R w Kk - 0 1' });
  await player.move('a7a8');
  await player.button('Cancel').click();
  await expect(player.square('a7')).toHaveAccessibleName('a7, white pawn');
  await player.move('a7a8');
  await player.button('Knight').click();
  await player.push('h7h6');
  await player.play('e8h8,h2h3', 'e1e2,h6h5');
  await expect(player.turns).toHaveText(['a8=N/h6', 'O-O/h3', 'Ke2/h5']);

  await player.newGame({ fen: '4k3/7p/8/8/8/8/8/4K2R w K - 0 1' });
  await player.play('e1g1,h7h6');
  await expect(player.square('f1')).toHaveAccessibleName(/white rook/);
});

test('the balanced rule and blocked pawns are named when they skip the push', async ({ player }) => {
  await player.newGame({ variant: 'balanced' });
  await player.play('e2e4');
  await expect(player.prompt).toContainText(/Black’s move.*balanced/);
  await player.newGame({ fen: '4k3/8/8/p6p/P7/5N2/8/4K3 w - - 0 1', opponent: 'engine', level: 1 });
  await player.move('f3h4');
  await expect(player.turns).toHaveCount(2);
  await expect(player.prompt).toContainText(/After Nh4, no push: all of Black's pawns are blocked/);
});

test('a turn is typed whole or a step at a time, and a wrong one is explained', async ({ player }) => {
  await player.newGame();
  await player.stage('move');
  await player.type('Ke5/a6');
  await expect(player.page.locator('.toast')).toContainText('Ke5');
  await player.type('e4/f6');
  await expect(player.turns).toHaveCount(1);
  await player.type('Nh6');
  await player.stage('push');
  await player.type('a3');
  await expect(player.turns).toHaveCount(2);
  await player.type('d1h5,b7b6');
  await expect(player.turns).toHaveText(['e4/f6', 'Nh6/a3', 'Qh5/b6+']);
  await expect(player.page.getByRole('log', { name: 'Announcements' })).toContainText(/queen.*h5.*b6/);

  await player.newGame({ fen: EVERY_STEP });
  await player.type('Ng3/d4');
  await player.button('Go back').click();
  await player.type('a1');
  await player.choose('R');
  await player.type('Ra2');
  await expect(player.turns).toHaveText(['Ng3/a1', 'R@a1/Ra2']);
});

test('the opponent’s move is shown before their push, and both stay marked', async ({ visit }) => {
  const player = await visit({ reducedMotion: 'no-preference' });
  await player.newGame({ opponent: 'engine', level: 1 });
  await player.stage('move');
  await player.page.evaluate(() => {
    const has = mark => document.querySelector(`.squares .${mark}`) !== null;
    window.seen = [];
    new MutationObserver(() => {
      const now = has('pushable') ? 'own move' : has('pushed') ? 'push' : has('moved') ? 'move' : undefined;
      if (now && now !== window.seen.at(-1)) window.seen.push(now);
    }).observe(document.querySelector('.squares'), { attributes: true, subtree: true });
  });
  await player.enter('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await player.stage('move');
  expect(await player.page.evaluate(() => window.seen)).toEqual(['own move', 'push', 'move', 'push']);
  const [move, push] = (await player.stored()).turns[1].split(',');
  await expect(player.square(move.slice(2))).toHaveAccessibleName(/black .* last move/);
  await expect(player.square(push.slice(2))).toHaveAccessibleName(/white pawn.* last push/);
});
