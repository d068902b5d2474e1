// What other browsers do differently. Each test makes Chromium behave as one of them does.
import { readFileSync } from 'node:fs';
import { tab } from './support/analysis';
import { expect, IPHONE, SERVER_ONLY, test } from './support/fixtures';

/** WebKit refuses to copy once the press is over. */
function copyAsWebKit(hasClipboard) {
  const allowed = () => window.event?.type === 'click';
  const write = async text => {
    if (!allowed()) throw new DOMException('', 'NotAllowedError');
    window.copied = await text();
  };
  const clipboard = {
    writeText: text => write(() => text),
    write: ([item]) => write(async () => (await item.getType('text/plain')).text()),
  };
  Object.defineProperty(navigator, 'clipboard', { value: hasClipboard ? clipboard : undefined });
  document.execCommand = () => allowed() && Boolean((window.copied = document.activeElement.value));
}

test('WebKit copies the PGN', async ({ player }) => {
  await player.page.addInitScript(copyAsWebKit, true);
  await player.newGame();
  await player.play('e2e4,f7f6');
  await player.button('Copy PGN').click();
  await expect(player.page.locator('.toast')).toHaveText('PGN copied.');
  expect(await player.page.evaluate(() => window.copied)).toContain('1. e4/f6');
});

test('WebKit without HTTPS copies the PGN at a second press', async ({ player }) => {
  await player.page.addInitScript(copyAsWebKit, false);
  await player.newGame();
  await player.play('e2e4,f7f6');
  for (const answer of [/Try once more/, 'PGN copied.']) {
    await player.button('Copy PGN').click();
    await expect(player.page.locator('.toast')).toHaveText(answer);
  }
  expect(await player.page.evaluate(() => window.copied)).toContain('1. e4/f6');
});

test('sound that iOS has interrupted resumes at the next touch', async ({ player }) => {
  await player.page.addInitScript(() => {
    window.AudioContext = class {
      state = 'interrupted';
      resume = async () => (window.resumed = true);
    };
  });
  await player.open('/learn');
  await player.page.getByRole('heading', { level: 1 }).click();
  expect(await player.page.evaluate(() => window.resumed)).toBe(true);
});

test('touches whose clock has fallen behind in a sleep still count', async ({ player, page }) => {
  await player.open('/');
  await player.stage('move');
  await page.evaluate(() => {
    Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() - 3_600_000 });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await page.getByRole('radio', { name: 'One screen' }).check();
  await player.button('Start the game').click();
  await expect(page).toHaveURL(/\/game\//);
});

test('a game is stored where the browser cannot be asked to keep it', async ({ player, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.storage);
  await player.newGame();
  await player.play('e2e4,f7f6');
  await expect(player.turns).toHaveCount(1);
});

test(
  'notifications are not offered where only a service worker may show them',
  SERVER_ONLY,
  async ({ player }) => {
    const offer = player.page.getByRole('switch', { name: /Notifications/ });
    await player.open('/settings');
    await expect(offer).toBeEnabled();
    await player.page.addInitScript(() => {
      window.Notification = class {
        static permission = 'default';
        constructor() {
          throw new TypeError(
            'Illegal constructor. Use ServiceWorkerRegistration.showNotification() instead.',
          );
        }
      };
    });
    await player.page.reload();
    await expect(offer).toBeDisabled();
    await player.newGame({ opponent: 'friend' });
    await expect(player.button('Cancel the game')).toBeVisible();
    await expect(player.button('Notify me')).toHaveCount(0);
  },
);

test('no field has text so small that iOS zooms in on it', async ({ visit, backend }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  const fields = page.locator('input:not([type=checkbox], [type=radio], [type=file]), select, textarea');
  const press = name => () => player.button(name).first().click();
  const inGameTab = name => () => tab(player, 'Game').click().then(press(name));
  await player.withoutEngine();
  const id = await player.newGame({ opponent: 'friend', color: 'black' });
  const showLink = async () => {
    if (backend === 'site') await player.button('Send link').click();
    await page.getByRole('textbox', { name: 'Link' }).waitFor();
  };
  const small = [];
  for (const [path, step] of [
    [`/game/${id}`, showLink],
    ['/?fen=4k3/7p/8/8/8/8/8/R3K3', press('Keyboard')],
    ['/settings'],
    ['/games', () => page.locator('.tile').waitFor()],
    ['/analysis', press('Comment')],
    ['/analysis', inGameTab('Open')],
    ['/analysis', () => inGameTab('Export')().then(() => page.getByLabel('PGN of the game').waitFor())],
    ['/analysis/editor'],
  ]) {
    await player.open(path);
    await step?.();
    await expect(fields.first()).toBeAttached();
    small.push(
      ...(await fields.evaluateAll(all =>
        all.filter(field => parseFloat(getComputedStyle(field).fontSize) < 16).map(field => field.outerHTML),
      )),
    );
  }
  expect(small).toEqual([]);
});

test('the oldest Firefox that the bundle is for has :has()', () => {
  const bundle = readFileSync(new URL('../bundler.js', import.meta.url), 'utf8');
  expect(Number(bundle.match(/'firefox(\d+)'/)[1])).toBeGreaterThanOrEqual(121);
});
