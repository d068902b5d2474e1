import { api, expectFit, gameOf, link, test } from './support/club';
import { expect } from './support/fixtures';

test('a player confirms a turn, leaves a reply, goes to the next game and takes a vacation', async ({
  phone,
}) => {
  const [ada, ben] = [await phone('Ada'), await phone('Ben')];
  const [slow, urgent] = [
    await gameOf(ada, ben, { clock: { days: 14 } }),
    await gameOf(ada, ben, { clock: { days: 3 } }),
  ];
  await ada.open('/settings');
  await ada.page.getByRole('switch', { name: 'Confirm turns' }).tap();
  await ada.goTo('My games');
  await expect(ada.page.locator('.tile')).toHaveText([/2 days left/, /13 days left/]);

  await ada.page.locator(`[href="/game/${slow}"]`).tap();
  await ada.enter('d2d4,a7a6');
  await ada.button('Undo').tap();
  await ada.enter('e2e3,g7g6');
  await expect(ada.prompt).toContainText('Send e3/g6?');
  await expectFit(ada);
  expect((await ada.stored()).turns).toEqual([]);
  await ada.doubleTap(ada.button('Send').first());

  await link(ada, 'Conditional turns').tap();
  await ada.play('a7a6,a2a3', 'b1c3,g6g5');
  await ada.button('Set this line').tap();
  await expect(ada.button('Remove the line')).toBeVisible();
  await expectFit(ada);
  await link(ada, 'Back to the game').tap();
  await api(ben, `games/${slow}/turns`, { ply: 1, turn: 'a6/a3' });
  await expect(ada.turns).toHaveText(['e3/g6', 'a6/a3', 'Nc3/g5']);

  await link(ada, 'Next game').tap();
  await expect(ada.page).toHaveURL(new RegExp(urgent));
  await ben.open(`/game/${urgent}`);
  await link(ada, 'Remind me').tap();
  await ada.button('Begin a vacation').tap();
  await expect(ben.page.getByText('Ada is on vacation until')).toBeVisible();
  await ada.button('End the vacation').tap();
  await expect(ben.page.getByText('Ada is on vacation until')).toBeHidden();
});
