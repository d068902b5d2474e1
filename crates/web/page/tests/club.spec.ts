import { api, expectFit, link, PASSWORD, submit, test } from './support/club';
import { expect, test as onOwnComputer } from './support/fixtures';

test('two people sign up, meet in the lobby and play a rated game, one of them on two devices', async ({
  phone,
}) => {
  const [ada, ben, adasTablet] = [await phone(), await phone(), await phone()];
  await ada.newGame();
  await ada.play('e2e4,f7f6');
  await ada.goTo('Club');
  await link(ada, 'New challenge').tap();
  await submit(ada, 'Sign up', { Name: 'Ada', Password: PASSWORD });
  await ada.page.getByRole('radio', { name: 'Minutes' }).tap();
  await ada.page.getByRole('radio', { name: 'White' }).tap();
  await expectFit(ada);
  await ada.doubleTap(ada.button('Send the challenge'));
  await link(ada, 'solve a puzzle').tap();
  await ada.stage(/move|choice/);

  await ben.open('/club');
  await expect(ben.page.getByText('10+5 · Rated · You play Black')).toHaveCount(1);
  await expectFit(ben);
  await link(ben, 'Accept').tap();
  ben.expectRefusal(409);
  await submit(ben, 'Sign up', { Name: 'ada', Password: PASSWORD });
  await expect(ben.page.getByText('That name is taken.')).toBeVisible();
  await expectFit(ben);
  await submit(ben, 'Sign up', { Name: 'Ben' });

  await expect(ada.page.getByText(/You have .* for a first turn/)).toBeInViewport();
  await ada.play('e2e3,g7g6');
  await ben.play('a7a6,a2a3');
  await ada.play('b1c3,g6g5');
  await ben.play('a6a5,h2h3');
  await expect(ben.button('Take back')).toBeHidden();
  await expectFit(ben);

  await adasTablet.open(new URL(ada.page.url()).pathname);
  await link(adasTablet, 'Sign in').tap();
  await submit(adasTablet, 'Sign in', { Name: 'ada', Password: PASSWORD });
  await adasTablet.stage('move');
  await adasTablet.goTo('Learn');
  await link(adasTablet, 'Go there').tap();
  await adasTablet.play('d1h5,f7f6');
  await expect(ada.page.locator('.player.bottom')).toContainText('1500? +143');
  await expect(ben.page.locator('.player.bottom')).toContainText('1500? −143');

  for (const [player, name, rating, result] of [
    [ada, 'Ben', 1357, 'Lost −143'],
    [ben, 'Ada', 1643, 'Won +143'],
  ]) {
    await link(player, name).tap();
    await expect(
      player.page.getByRole('img', { name: `The rating went from 1500 to ${rating}` }),
    ).toBeVisible();
    await expect(player.page.locator('.tile')).toContainText(result);
  }
  await expectFit(ben);
  await ben.goTo('Club');
  await link(ben, 'Leaderboard').tap();
  await expect(ben.page.locator('.ranking li')).toHaveText([/Ada.*1643\?/, /Ben.*1357\?/]);

  await adasTablet.goTo('My games');
  await expect(adasTablet.page.locator('.tile')).toHaveText([
    /White against Ben.*Rated/,
    /Two at one screen/,
  ]);
  await expect(adasTablet.button('Delete')).toHaveCount(1);
  await ada.open('/account');
  await ada.button('End').tap();
  await expect(adasTablet.page.getByText('You have no games yet')).toBeVisible();
});

test('a challenge reaches a player on any screen, until they block its maker', async ({ phone }) => {
  const [ada, ben] = [await phone('Ada'), await phone('Ben')];
  await ada.open('/learn');
  await ben.open('/player/ada');
  await ben.button('Challenge').tap();
  await ben.page.getByRole('radio', { name: 'Minutes' }).tap();
  await ben.button('Send the challenge').tap();
  await expect(ada.page.getByText('Ben challenges you')).toBeInViewport();
  await ada.button('Decline').tap();
  await expect(ben.page.getByText('Your challenge to Ada was not taken up.')).toBeVisible();

  await api(ben, 'challenges', { to: 'Ada' });
  await ada.goTo('Club');
  await link(ada, 'Ben').first().tap();
  await ada.button('Report').tap();
  await submit(ada, 'Send to the host', { 'What happened? A game’s link helps.': 'He never stops.' });
  await ada.button('Block').tap();
  await expect(ben.page.getByText('Nobody is waiting')).toBeVisible();
  await ada.open('/account');
  await ada.button('Unblock').tap();
  await expect(ada.button('Unblock')).toBeHidden();
});

test('two people who offer the same game play it, and a challenge is not made twice', async ({ phone }) => {
  const [ada, ben] = [await phone('Ada'), await phone('Ben')];
  for (const player of [ada, ada, ben]) {
    await player.open('/club');
    await player.button('New challenge').tap();
    await player.button('Send the challenge').tap();
    await expect(player.page.getByRole('dialog')).toBeHidden();
  }
  await expect(ben.page).toHaveURL(/game/);
  await expect(ada.page.getByText('Nobody is waiting')).toBeVisible();
  await expect(ada.page.locator('.tile')).toHaveCount(1);
});

test('the links in mail confirm an address, reset the password and stop the mail', async ({
  phone,
  mail,
}) => {
  const [ada, laptop] = [await phone('Ada'), await phone()];
  await ada.open('/account');
  await ada.button('Add an e-mail address').tap();
  await submit(ada, 'Send the link', { Address: 'ada@example.org', 'Your password': PASSWORD });
  await ada.open((await mail.links())[0]);
  await ada.button('Confirm').tap();
  await expect(ada.page.getByText('Your address is confirmed.')).toBeVisible();

  await laptop.open('/account/sign-in');
  await link(laptop, 'Forgot your password?').tap();
  await submit(laptop, 'Send a link', { 'Name or e-mail address': 'ada@example.org' });
  const [reset, stop] = await mail.links();
  await laptop.open(reset);
  await submit(laptop, 'Change the password', { 'New password': 'another horse' });
  await link(laptop, 'Your account, Ada').tap();
  await expect(laptop.page.getByRole('switch', { name: 'By mail' })).toBeChecked();
  await expectFit(laptop);

  await ada.open(stop);
  await ada.button('Stop mail').tap();
  await expect(ada.page.getByText('No more reminders will come.')).toBeVisible();
  await laptop.page.reload();
  await expect(laptop.page.getByRole('switch', { name: 'By mail' })).not.toBeChecked();

  expect(JSON.parse(await laptop.downloaded('Export everything')).account.email).toBe('ada@example.org');
});

test('an account is said to be deleted, though the page asks twice at once who is signed in', async ({
  phone,
}) => {
  const ada = await phone('Ada');
  await ada.open('/account');
  await ada.button('Delete the account').tap();
  const held = [];
  await ada.page.route(/internal\/account$/, route => held.push(route));
  await submit(ada, 'Delete it for good', { 'Your password': PASSWORD });
  // The end of the session asks too, and either may come first.
  await expect.poll(() => held.length).toBeGreaterThan(1);
  await ada.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect.poll(() => held.length).toBeGreaterThan(2);
  while (held.length) {
    const route = held.shift();
    await route.fulfill({ response: await route.fetch() });
  }
  await expect(link(ada, 'Your account, Ada')).toBeHidden();
  await expect(ada.page.locator('.toast')).toHaveText('Your account is deleted.');
});

onOwnComputer(
  'on one’s own computer nothing mentions an account, though the club’s address works',
  async ({ player }) => {
    await player.open('/club');
    await expect(link(player, 'Sign up')).toBeVisible();
    await player.goTo('Play');
    await player.stage('move');
    await expect(player.page.getByText(/club|sign (in|up)/i)).toHaveCount(0);
  },
);
