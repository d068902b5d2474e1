import { createECDH, randomBytes } from 'node:crypto';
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
  await expect(ada.page.locator('.tile')).toHaveText([/2d 23h left/, /13d 23h left/]);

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
  await expect(link(ada, '1 conditional line')).toBeVisible();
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

test('a device that takes reminders shows a push message with the page closed', async ({ phone, server }) => {
  const ada = await phone('Ada');
  const context = ada.page.context();
  // Subscribing would reach the browser's maker, and a headless browser shows nothing.
  await context.addInitScript(
    keys => {
      Notification.requestPermission = () => Promise.resolve('granted');
      PushManager.prototype.getSubscription = () => Promise.resolve(null);
      PushManager.prototype.subscribe = () =>
        Promise.resolve({ toJSON: () => ({ endpoint: 'https://push.example.org/a', keys }) });
    },
    {
      p256dh: createECDH('prime256v1').generateKeys('base64url'),
      auth: randomBytes(16).toString('base64url'),
    },
  );
  await ada.open('/account');
  const [worker] = await Promise.all([
    context.waitForEvent('serviceworker'),
    ada.page.getByRole('switch', { name: 'On this device' }).tap(),
  ]);
  await expect
    .poll(
      async () => (await (await ada.page.request.get(`${server.url}/internal/account`)).json()).account.push,
    )
    .toBe(true);

  await ada.page.goto('about:blank');
  const shown = await worker.evaluate(
    data =>
      new Promise(resolve => {
        self.registration.showNotification = async (title, options) => resolve({ title, ...options });
        self.dispatchEvent(Object.assign(new PushEvent('push', { data }), { waitUntil() {} }));
      }),
    JSON.stringify({ title: 'Your turn', text: 'Ben played e4/f6.', path: '/game/a', tag: 'a' }),
  );
  expect(shown).toMatchObject({ title: 'Your turn', body: 'Ben played e4/f6.', data: '/game/a', tag: 'a' });
});
