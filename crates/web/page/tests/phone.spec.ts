import { openReviewed } from './support/analysis';
import { expect, IPHONE, PHONE, SMALL_PHONE, SERVER_ONLY, test } from './support/fixtures';
import { seatTwo } from './support/games';

const CLOCK = { initial: 5400, increment: 0 };

/** Every one of them is whole on the screen, with nothing but the pieces over it. */
async function expectInSight(locator) {
  await expect(locator.first()).toBeVisible();
  const hidden = () =>
    locator.evaluateAll(elements =>
      elements
        .filter(element => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return [top + 2, bottom - 2].some(y => {
            const over = document.elementFromPoint((left + right) / 2, y);
            return !element.contains(over) && !(element.dataset.square && over?.closest('.ground'));
          });
        })
        .map(element => element.ariaLabel ?? element.textContent),
    );
  await expect.poll(hidden).toEqual([]);
}

for (const device of [IPHONE, SMALL_PHONE, { viewport: { width: 1280, height: 800 } }]) {
  const size = `${device.viewport.width}×${device.viewport.height}`;

  test(`at ${size} the choice hides no square, clock or button`, async ({ visit }) => {
    const player = await visit(device);
    await player.newGame({ fen: '4P3/p5k1/8/8/8/8/r7/6K1 w - - 0 1', clock: CLOCK });
    await player.stage('choice');
    await expectInSight(player.page.locator('[data-square], .clock, .tools button, .piece-options button'));
  });

  test(`at ${size} the choice leaves a lesson’s task in sight`, async ({ visit }) => {
    const player = await visit(device);
    await player.open('/learn/choice');
    await player.stage('choice');
    await expectInSight(player.prompt.getByText('Choose a piece that can take the rook'));
    await expectInSight(player.page.locator('[data-square], .piece-options button'));
  });

  test(`at ${size} a lesson’s task is in sight at the push, and legible`, async ({ visit }) => {
    const player = await visit(device);
    await player.open('/learn/defender');
    await player.move('e1e5');
    await expectInSight(player.prompt.getByText('Win the knight for nothing.'));
    await player.expectAccessible();
  });

  test(`at ${size} an invitation’s button is in sight`, SERVER_ONLY, async ({ visit }) => {
    const [host, guest] = [await visit(), await visit(device)];
    await guest.open(`/game/${await host.newGame({ opponent: 'friend', clock: CLOCK })}`);
    await expectInSight(guest.button('Join the game'));
  });

  test(
    `at ${size} an offer and the clocks are in sight, and a warning hides no clock`,
    SERVER_ONLY,
    async ({ visit }) => {
      const fen = '7k/7p/8/3p4/8/4K3/7P/7N w - - 0 1';
      const [host, guest] = await seatTwo(visit, { clock: CLOCK, fen, color: 'black' }, device);
      await host.button('Draw').click();
      await expectInSight(guest.page.locator('.offer'));
      await expectInSight(guest.page.locator('[data-square], .clock'));
      await guest.enter('h1g3,d5d4');
      await expectInSight(guest.button('Go back'));
      await expectInSight(guest.page.getByRole('timer'));
    },
  );

  test(`at ${size} a retry’s verdict and buttons are in sight with the board`, async ({ visit }) => {
    const player = await visit(device);
    await player.withoutEngine();
    await openReviewed(player, '#retry=0,2');
    await player.enter('c1c2');
    await expect(player.button('Try again')).toBeVisible();
    await expectInSight(player.page.locator('[data-square], .retry-state, .retry .row .button'));
  });

  test(`at ${size} a puzzle’s buttons are whole`, async ({ visit }) => {
    const player = await visit(device);
    await player.open('/puzzles?theme=win-in-2');
    await player.stage(/choice|move/);
    await expectInSight(player.page.locator('[data-square], .puzzle-feedback .button'));
    await player.button('Solution').click();
    await expect(player.prompt).toContainText('wins by');
    await expectInSight(player.page.locator('.puzzle-feedback .button'));
  });
}

for (const viewport of [
  { width: 568, height: 320 },
  { width: 844, height: 390 },
]) {
  test(`on its side at ${viewport.width}, a phone shows the whole board and the prompt`, async ({
    visit,
  }) => {
    const player = await visit({ ...PHONE, viewport });
    const game = `/game/${await player.newGame()}`;
    for (const path of [game, '/learn/push', '/puzzles/7hpxhp']) {
      await player.open(path);
      await player.stage('move');
      for (const part of [player.page.locator('.board'), player.prompt])
        await expect(part).toBeInViewport({ ratio: 1 });
    }
  });
}
