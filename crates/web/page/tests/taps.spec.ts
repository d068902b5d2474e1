import { seatTwo } from './support/games';
import { expect, IPHONE, SERVER_ONLY, test } from './support/fixtures';

// The a-pawn is one push from its last rank, and pushing the d-pawn checks White's king.
const EVERY_STEP = '7k/7p/8/3p4/8/4K3/p6P/7N w - - 0 1';

async function onPhone(visit) {
  return Object.assign(await visit(IPHONE), { input: 'touch' });
}

/** Lists the labels of the controls that take a click from now on. */
async function watchClicks({ page }) {
  await page.evaluate(() => {
    window.clicked = [];
    document.addEventListener('click', ({ target }) => {
      const control = target.closest('button, a');
      if (control) window.clicked.push(control.ariaLabel ?? control.textContent.trim());
    });
  });
  return () => page.evaluate(() => window.clicked);
}

test('a double tap on Queen makes the choice, and no more', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame({ fen: EVERY_STEP });
  await player.play('h1g3,a2a1');
  const clicked = await watchClicks(player);
  await player.doubleTap(player.button('Queen'), () => player.stage('move'));
  expect(await clicked()).toEqual(['Queen']);
  await player.move('a1a2');
  await player.push('h2h3');
  await expect(player.turns).toHaveText(['Ng3/a1', 'Q@a1/Qa2/h3']);
});

test('a double tap on “Go back” does not press Take back', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame({ fen: EVERY_STEP });
  await player.play('h1g3,h7h6', 'h8g8,h2h3');
  await player.enter('g3h1,d5d4');
  const clicked = await watchClicks(player);
  await player.doubleTap(player.button('Go back'), () => expect(player.button('Go back')).toBeHidden());
  expect(await clicked()).toEqual(['Go back']);
  await player.push('h6h5');
  await expect(player.turns).toHaveCount(3);
});

test('a double tap on a losing push leaves its warning open', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame({ fen: EVERY_STEP });
  await player.move('h1g3');
  const warning = player.page.getByRole('alertdialog');
  await player.doubleTap(player.square('d5'), () => expect(warning).toBeVisible());
  await player.button('Push anyway').tap();
  await expect(player.prompt).toContainText('self-check');
});

for (const [answer, offers, status] of [
  ['Decline', { draw: null }, 'playing'],
  ['Accept', { draw: null }, 'over'],
]) {
  test(`a double tap on ${answer} answers a draw offer, and no more`, SERVER_ONLY, async ({ visit }) => {
    const [host, guest] = await seatTwo(visit, {}, IPHONE);
    await host.button('Draw').click();
    const clicked = await watchClicks(guest);
    await guest.doubleTap(guest.button(answer), () => expect(guest.button(answer)).toBeHidden());
    expect(await clicked()).toEqual([answer]);
    expect(await guest.stored()).toMatchObject({ offers, status });
  });
}

test('a double tap on a takeback’s Accept offers no draw', SERVER_ONLY, async ({ visit }) => {
  const [host, guest] = await seatTwo(visit, {}, IPHONE);
  await host.play('e2e4,a7a6');
  await host.button('Take back').click();
  const clicked = await watchClicks(guest);
  await guest.doubleTap(guest.button('Accept'), () => expect(guest.turns).toHaveCount(0));
  expect(await clicked()).toEqual(['Accept']);
});

test(
  'a tap on Decline just after the offer is withdrawn does not abort the game',
  SERVER_ONLY,
  async ({ visit }) => {
    const [host, guest] = await seatTwo(visit, {}, IPHONE);
    await host.button('Draw').click();
    const clicked = await watchClicks(guest);
    const tap = await guest.aim(guest.button('Decline'));
    await host.button('Withdraw').click();
    await expect(guest.button('Decline')).toBeHidden();
    await tap();
    expect(await clicked()).toEqual([]);

    // A tap that is meant for it still does.
    await (
      await guest.aim(guest.button('Abort'))
    )();
    await expect(host.prompt).toContainText('Game aborted');
  },
);

test(
  'a control takes no tap 300 ms after it appears, and takes one later',
  SERVER_ONLY,
  async ({ visit }) => {
    const [host, guest] = await seatTwo(visit, {}, IPHONE);
    const { page } = guest;
    await page.evaluate(() => {
      const note = () => document.querySelector('.offer') && (window.offered ??= Date.now());
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    });
    await host.button('Draw').click();
    await guest.button('Decline').tap({ trial: true });
    const [offered, clicked] = [await page.evaluate(() => window.offered), await watchClicks(guest)];
    const tap = await guest.aim(guest.button('Decline'));
    await tap(offered + 300);
    expect(await clicked()).toEqual([]);
    await tap(Date.now());
    await expect.poll(clicked).toEqual(['Decline']);
  },
);

test('a double tap on Accept sends one answer, however slow the network', SERVER_ONLY, async ({ visit }) => {
  const [host, guest] = await seatTwo(visit, {}, IPHONE);
  await host.button('Draw').click();
  const answers = [];
  guest.page.on('request', request => request.url().includes('/offers/') && answers.push(request.method()));
  const held = await guest.hold(/offers/);
  await guest.button('Accept').tap();
  await held.asked;
  await guest.button('Accept').tap();
  await guest.page.waitForResponse(/internal\/server$/);
  await held.release();
  await expect(guest.button('Rematch')).toBeVisible();
  expect(answers).toEqual(['POST']);
});

test('a double tap on Take back takes back one turn', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame();
  await player.play('e2e4,a7a6', 'e7e5,a2a3');
  const clicked = await watchClicks(player);
  await player.doubleTap(player.button('Take back'), () => expect(player.turns).toHaveCount(1));
  expect(await clicked()).toEqual(['Take back']);
});

test('taps on Next step through a choice, and choose nothing', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame({ fen: EVERY_STEP });
  await player.play('h1g3,h7h6', 'h8g8,h2h3', 'g3h1,a2a1');
  await player.button('Go to the start').tap();
  const clicked = await watchClicks(player);
  const tap = await player.aim(player.button('Next turn'));
  for (let taps = 0; taps < 3; taps++) await tap();
  await player.stage('choice');
  await tap();
  expect(await clicked()).toEqual(Array(4).fill('Next turn'));
  await player.stage('choice');
});

for (const input of ['touch', 'click']) {
  test(`the board under a dialog that closes takes no second ${input}`, async ({ visit }) => {
    const player = Object.assign(await visit(IPHONE), { input });
    await player.newGame({ fen: '4k3/8/pppppppp/8/8/8/8/4K3 w - - 0 1' });
    await player.move('e1e2');
    await player.stage('push');
    const press = await player.aim(player.square('a6'));
    await player.button('Resign').press('Enter');
    await player.page.keyboard.press('Escape');
    await expect(player.page.getByRole('dialog')).toBeHidden();
    await press();
    await player.push('b6b5');
    await expect(player.turns).toHaveText(['Ke2/b5']);
  });
}

test('a tap outside a dialog closes it, and follows no link beneath', async ({ visit }) => {
  const player = await onPhone(visit);
  const id = await player.newGame();
  await player.button('Resign').press('Enter');
  await expect(player.page.getByRole('dialog')).not.toHaveAttribute('data-fresh');
  const closed = () => expect(player.page.getByRole('dialog')).toBeHidden();
  await player.doubleTap(player.page.locator('a[href$="/learn"]'), closed);
  expect(player.page.url()).toContain(id);
});

test('a whole turn can be tapped as fast as a double tap', async ({ visit }) => {
  const player = await onPhone(visit);
  await player.newGame();
  await player.play('e2e4,a7a6');
  await player.stage('move');
  const taps = [];
  for (const square of ['g8', 'f6', 'h2']) taps.push(await player.aim(player.square(square)));
  for (const tap of taps) await tap();
  await expect(player.turns).toHaveText(['e4/a6', 'Nf6/h3']);
});

test('keys work a control at once', async ({ player }) => {
  await player.newGame();
  await player.button('Resign').focus();
  for (const key of ['Enter', 'Tab', 'Enter']) await player.page.keyboard.press(key);
  await expect(player.prompt).toContainText('resignation');
});

test('a control that shifted a little takes a tap where scrolling has carried it', async ({
  player,
  page,
}) => {
  await player.open('/settings');
  await expect(page.getByText(/avalanche-chess \d/)).toBeVisible();
  const button = player.button('Back up');
  await button.click({ trial: true });
  const [x, y] = await button.evaluate(async control => {
    scrollTo(0, 0);
    await new Promise(done => setTimeout(done, 500));
    document.querySelector('h1').style.paddingTop = '2px';
    document.querySelector('h1').append('!');
    await new Promise(requestAnimationFrame);
    scrollTo(0, 150);
    await new Promise(done => addEventListener('scroll', done));
    const box = control.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  });
  await Promise.all([page.waitForEvent('download'), page.mouse.click(x, y)]);
});

test('a control in a panel takes a tap that comes before the panel’s scroll is announced', async ({
  player,
  page,
}) => {
  await player.open('/settings');
  const taps = await page.evaluate(async () => {
    const panel = document.body.appendChild(document.createElement('div'));
    panel.style = 'position: fixed; inset: 0 auto auto 0; z-index: 99; height: 200px; overflow: auto';
    panel.innerHTML = '<p></p><button>Tap</button><p></p>';
    const [above, control, below] = panel.children;
    [above.style.height, below.style.height] = ['120px', '400px'];
    let count = 0;
    control.onclick = () => count++;
    await new Promise(done => setTimeout(done, 500));
    above.style.height = '122px';
    above.append('!');
    await new Promise(requestAnimationFrame);
    panel.scrollTop = 100;
    const box = control.getBoundingClientRect();
    const spot = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, detail: 1 };
    for (const type of ['pointerdown', 'click']) control.dispatchEvent(new PointerEvent(type, spot));
    return count;
  });
  expect(taps).toBe(1);
});
