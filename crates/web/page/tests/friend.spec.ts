import { expect, PHONE, test } from './support/fixtures';
import { seatTwo } from './support/games';

test('two players and a spectator go through a game, a dropped connection and a restart', async ({
  visit,
  server,
}) => {
  const everyone = [await visit(), await visit(PHONE), await visit()];
  const [host, guest, spectator] = everyone;
  guest.input = 'touch';

  await host.open('/');
  await host.page.getByRole('radio', { name: 'Friend' }).check();
  await host.page.getByLabel('Your name').fill('Ada');
  await host.page.getByRole('radio', { name: 'Minutes' }).check();
  await host.button('Invite a friend').click();
  const link = await host.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await expect(host.page.getByRole('img', { name: /QR code/ })).toHaveCount(0);
  await expect(host.page.getByText('Only this computer can open the link')).toBeVisible();
  await host.expectAccessible();

  // Opening the link takes no seat.
  await spectator.page.goto(link);
  await expect(spectator.button('Join the game')).toBeVisible();
  await guest.page.goto(link);
  await guest.page.getByLabel('Your name').fill('<b>Bo</b>');
  await guest.expectAccessible();
  await guest.button('Join the game').tap();
  await expect(spectator.prompt).toContainText('You are watching');
  await expect(host.page.locator('.player.top')).toContainText(/<b>Bo<\/b>.*here/);
  await expect(host.page.getByText('1 watching')).toBeVisible();
  await expect(host.page).toHaveTitle(/^Your turn/);

  await host.play('e2e3,g7g6');
  await expect(guest.page).toHaveTitle(/^Your turn/);
  await guest.play('a7a6,a2a3');
  await host.page.getByRole('textbox', { name: 'Message' }).fill('Good <i>luck</i>');
  await host.button('Send').click();
  await expect(guest.page.getByRole('log', { name: 'Messages' })).toContainText('Good <i>luck</i>');
  await expect(spectator.page.getByText('luck')).toHaveCount(0);
  await host.expectAccessible();

  guest.expectOutage();
  await guest.page.context().setOffline(true);
  await expect(guest.page.getByRole('alert')).toContainText('Reconnecting');
  await host.play('b1c3,g6g5');
  await expect(spectator.turns).toHaveCount(3);
  await expect(guest.turns).toHaveCount(2);
  await guest.page.context().setOffline(false);
  await expect(guest.turns).toHaveCount(3);

  for (const visitor of everyone) visitor.expectOutage();
  await server.kill();
  for (const { page } of everyone) await expect(page.getByRole('alert')).toContainText('The server is away');
  await server.start();
  await guest.play('a6a5,h2h3');
  await host.play('d1h5,f7f6');
  for (const visitor of everyone) {
    await expect(visitor.prompt).toContainText('White wins by checkmate');
    await expect(visitor.turns).toHaveText(['e3/g6', 'a6/a3', 'Nc3/g5', 'a5/h3', 'Qh5/f6#']);
  }
  await expect(guest.page.locator('.message')).toHaveCount(1);
  await expect(spectator.button('Rematch')).toHaveCount(0);
});

test('a premove is played, and its push is left to the player', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit);
  await guest.carry('g8', 'f6');
  await host.play('e2e4,a7a6');
  await guest.stage('push');
  await expect(guest.square('f6')).toHaveAccessibleName(/black knight/);
  await expect(guest.page).toHaveTitle(/^Your push/);
  expect((await guest.stored()).turns).toHaveLength(1);
  await guest.push('h2h3');

  // A premove that the opponent's push has made impossible is dropped.
  await expect(guest.turns).toHaveCount(2);
  await guest.carry('e7', 'e5');
  await host.play('d2d3,e7e6');
  await guest.stage('move');
  await expect(guest.square('e6')).toHaveAccessibleName(/black pawn/);
});

for (const [to, castling, right] of [
  ['b8', 'O-O', 'q'],
  ['f8', 'O-O-O', 'k'],
]) {
  test(`${castling} is premoved from d8 in the reversed game`, async ({ visit }) => {
    const fen = `r2k3r/pppppppp/8/8/8/8/PPPPPPPP/4K3 w ${right} - 0 1`;
    const [host, guest] = await seatTwo(visit, { variant: 'reversed', fen });
    await guest.carry('d8', to);
    await host.play('e2e4,a7a6');
    await guest.push('h2h3');
    await expect(host.turns).toHaveText(['e4/a6', `${castling}/h3`]);
  });
}

test('in the balanced game the prompt for move 2 asks for a push', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit, { variant: 'balanced' });
  await host.play('e2e4');
  await guest.play('d7d5,f2f3');
  await expect(host.prompt).toHaveText('Your move Move, then push one of Black’s pawns.');
});

for (const [offer, button] of [
  ['draw', 'Draw'],
  ['takeback', 'Take back'],
]) {
  test(`an Accept that crosses the withdrawal of a ${offer} offer makes no offer`, async ({ visit }) => {
    const [host, guest] = await seatTwo(visit);
    guest.expectRefusal(409);
    await host.play('e2e4,a7a6');
    await guest.play('e7e5,a2a3');
    await host.button(button).click();
    const accepting = await guest.hold(/offers/);
    await guest.button('Accept').click();
    await accepting.asked;
    await host.button('Withdraw').click();
    await expect(guest.button('Accept')).toBeHidden();
    await accepting.release();
    expect(await guest.stored()).toMatchObject({ offers: { [offer]: null }, status: 'playing' });
    await expect(guest.page.locator('.toast')).toContainText('no longer stands');
  });
}

test('a premove is dropped by a takeback, or by Escape', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit);
  const premove = async (from, to) => {
    await guest.carry(from, to);
    await expect(guest.page.getByRole('log', { name: 'Announcements' })).toContainText(`${from} to ${to}.`);
  };
  await host.play('e2e4,a7a6');
  await guest.play('e7e5,a2a3');
  await premove('g8', 'f6');
  await guest.button('Take back').click();
  await host.button('Accept').click();
  await expect(guest.turns).toHaveCount(1);
  await guest.play('d7d5,a2a3');

  await premove('b8', 'c6');
  await guest.page.keyboard.press('Escape');
  await host.play('d2d3,h7h6');
  await guest.play('c7c6,h2h3');
  await expect(host.turns).toHaveText(['e4/a6', 'd5/a3', 'd3/h6', 'c6/h3']);
});

test('takeback, draw and rematch are offered, declined and accepted', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit);
  await host.play('e2e4,a7a6');
  await guest.play('e7e5,a2a3');
  await expect(host.button('Hint')).toHaveCount(0);
  await guest.button('Take back').click();
  await expect(host.page.getByText('Black asks for a takeback')).toBeVisible();
  await host.button('Accept').click();
  await expect(guest.turns).toHaveCount(1);
  await guest.play('d7d5,a2a3');

  await host.button('Draw').click();
  await guest.button('Decline').click();
  await expect(host.page.locator('.toast')).toContainText('draw offer');
  await guest.button('Draw').click();
  await host.button('Accept').click();
  await expect(guest.prompt).toContainText('Draw by agreement');

  await host.button('Rematch').click();
  await guest.button('Accept').click();
  await expect(host.prompt).toContainText('Waiting for White');
  await guest.stage('move');
  await host.button('Abort').click();
  await expect(guest.prompt).toContainText('Game aborted');
});

test('a private link carries the seat to another device', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit);
  await host.button('Other device').click();
  const link = await host.page.getByRole('textbox', { name: 'Private link' }).inputValue();
  const phone = await visit();
  await phone.page.goto(link);
  await phone.play('e2e4,f7f6');
  await expect(guest.turns).toHaveText(['e4/f6']);
  expect(phone.page.url()).toBe(host.page.url());
});

test('a correspondence player is notified, and finds the game first in My games', async ({ visit }) => {
  const [host, guest] = await seatTwo(visit, { clock: { days: 3 } });
  await guest.page.evaluate(() => {
    document.hasFocus = () => false;
    window.notified = [];
    window.Notification = class extends EventTarget {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title) {
        super();
        window.notified.push(title);
      }
      close() {}
    };
  });
  await guest.button('Notify me').click();
  await expect(guest.page.getByRole('timer').first()).toHaveText('3d 0h');
  await expect(guest.page.getByRole('link', { name: 'Analyse' })).toBeVisible();
  await host.play('e2e4,f7f6');
  await expect.poll(() => guest.page.evaluate(() => window.notified)).toEqual(['Your turn']);

  await guest.newGame({ opponent: 'friend' });
  await guest.page.getByRole('link', { name: 'My games' }).click();
  await expect(guest.page.getByRole('heading', { name: 'Your turn' })).toBeVisible();
  await expect(guest.page.getByRole('link', { name: /against/ })).toHaveText([
    /against Ada/,
    /against a friend/,
  ]);
});

for (const [turns, action, ending] of [
  [0, 'Abort and delete', 'Game aborted'],
  [2, 'Resign and delete', 'Black wins by resignation'],
]) {
  test(`a running game leaves My games by “${action}”`, async ({ visit }) => {
    const [host, guest] = await seatTwo(visit, { clock: { initial: 600, increment: 0 } });
    if (turns) {
      await host.play('e2e4,f7f6');
      await guest.play('g8h6,a2a3');
    }
    await host.open('/games');
    await host.button('Delete').click();
    await expect(host.page.getByRole('dialog')).toContainText(
      /still being played on the clock.*“White against a friend”/,
    );
    await host.button(action).click();
    await expect(host.page.locator('.tile')).toHaveCount(0);
    await expect(guest.prompt).toContainText(ending);
  });
}

test('a link that others can open has a QR code', async ({ player }) => {
  await player.page.route('**/invitation', async route => {
    const link = await (await route.fetch()).json();
    await route.fulfill({ json: { ...link, loopback_only: false } });
  });
  await player.newGame({ opponent: 'friend' });
  await expect(player.page.getByRole('img', { name: /QR code/ })).not.toHaveJSProperty('naturalWidth', 0);
  await expect(player.page.getByText('Only this computer')).toHaveCount(0);
});
