import { link } from '../support/analysis';
import { expect, IPHONE, test } from '../support/fixtures';

for (const [feature, remove] of [
  ['WebAssembly with SIMD', () => (WebAssembly.validate = () => false)],
  ['Web Workers', () => delete window.Worker],
]) {
  test(`a browser without ${feature} is told so`, async ({ player, page }) => {
    await page.addInitScript(remove);
    await player.open('/');
    await expect(page.getByRole('alert')).toContainText(`Avalanche chess needs ${feature},`);
    await expect(page.getByRole('button')).toHaveCount(0);
  });
}

test('where storage is forbidden, that is said, and play goes on', async ({ player, page }) => {
  await page.addInitScript(() => {
    const forbid = () => {
      throw new DOMException('', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get: forbid });
  });
  await player.open('/');
  await expect(page.locator('.keeping')).toContainText('storage is full or forbidden');
  await player.enter('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await player.goTo('My games');
  await expect(page.locator('.tile')).toHaveCount(1);

  await player.goTo('Settings');
  await page.getByRole('radio', { name: 'Dark' }).check();
  const { games, browser } = JSON.parse(await player.downloaded('Back up'));
  expect([games.length, browser['avalanche.settings'].theme]).toEqual([1, 'dark']);
});

test('when storage fills, that is said, and the game is stored whole once there is room', async ({
  player,
  page,
}) => {
  const id = await player.newGame();
  await player.play('e2e4,f7f6');
  await expect(player.turns).toHaveCount(1);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await player.play('e7e5,a2a3');
  await expect(page.getByText('storage is full or forbidden')).toBeVisible();
  await page.evaluate(() => window.makeRoom());
  // Any later write brings what was held back with it.
  await player.goTo('Play');
  await expect(page.locator('.keeping')).toBeVisible();
  await page.getByRole('form', { name: 'New game' }).evaluate(form => form.requestSubmit());
  await expect(page.locator('.game')).toBeVisible();
  await player.goTo('My games');
  await expect(page.locator('.tile')).toHaveCount(2);
  await expect(page.locator('.keeping')).toHaveCount(0);
  await player.open(`/game/${id}`);
  await expect(player.turns).toHaveText(['e4/f6', 'e5/a3']);
});

test('workers that die are started again, and the game goes on', async ({ player, page }) => {
  // 960 has no book, so the engine is thinking when its worker dies.
  await player.newGame({ opponent: 'engine', level: 8, variant: '960' });
  await player.play('a2a3,a7a6');
  await page.waitForFunction(() => {
    if (!window.calls.find(call => call.operation === 'enginesTurn')?.worker.isReady) return false;
    for (const { worker } of window.calls) worker.terminate();
    return true;
  });
  await expect(player.turns).toHaveCount(2);
  await player.stage('move');
  expect(await player.calls('enginesTurn')).toHaveLength(2);
});

test('a search that is stopped keeps its worker', async ({ player, page }) => {
  await player.open(link({ turns: 'e4/f6 e5/a3' }));
  for (let step = 0; step < 2; step++) {
    await expect(page.locator('.engine-lines .standing')).toHaveCount(3);
    await player.button('Previous turn').click();
  }
  await expect
    .poll(async () => (await player.calls('lines')).map(({ reply }) => Boolean(reply)))
    .toEqual([true, true, false]);
});

test('a search that is stopped before its worker has begun it ends at once', async ({ player, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.leash) URL.revokeObjectURL(message.leash);
      postMessage.call(this, message);
    };
  });
  await player.open(link({ turns: 'e4/f6 e5/a3' }));
  await expect.poll(async () => (await player.calls('lines'))[0]?.reply).toBeTruthy();
  expect(JSON.parse((await player.calls('lines'))[0].reply).value.depth).toBeLessThan(8);
});

test('two tabs show one game, and of two turns at once the first stands', async ({ player, visit }) => {
  const id = await player.newGame();
  const other = await visit({ beside: player });
  await other.open(`/game/${id}`);
  await player.play('e2e4,f7f6');
  await expect(other.turns).toHaveText(['e4/f6']);

  // Each tab reads the game, and is held before it writes.
  const tabs = [player, other];
  for (const [index, tab] of tabs.entries()) {
    await tab.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.operation !== 'obey' || window.release) return postMessage.call(this, message);
        window.release = () => postMessage.call(this, message);
      };
    });
    await tab.enter(['e7e5,a2a3', 'd7d5,h2h3'][index]);
    await tab.page.waitForFunction(() => window.release);
  }
  const played = ['e4/f6', 'e5/a3'];
  await player.page.evaluate(() => window.release());
  await expect(player.turns).toHaveText(played);
  await other.page.evaluate(() => window.release());
  await expect(other.page.getByText('Your turn d5/h3 was not played')).toBeVisible();
  await expect(other.turns).toHaveText(played);
  await other.page.reload();
  await expect(other.turns).toHaveText(played);
});

test('two tabs that show a game against the engine stay in step', async ({ player, visit }) => {
  const id = await player.newGame({ opponent: 'engine', level: 1, variant: '960' });
  const other = await visit({ beside: player });
  await other.open(`/game/${id}`);
  await other.stage('move');
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await expect(other.turns).toHaveText(await player.turns.allTextContents());
  await other.stage('move');
});

test('a database of a newer version is left as it is', async ({ player, page }) => {
  await player.open('/learn');
  await page.evaluate(() => new Promise(done => (indexedDB.open('avalanche', 99).onsuccess = () => done())));
  await player.open('/');
  await expect(page.locator('.keeping')).toContainText('A newer version of this app has your games');
});

test('Safari’s week is mentioned once there is something to lose, and persistence is asked for', async ({
  visit,
}) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    navigator.storage.persist = async () => (window.askedToPersist = true);
  });
  await player.open('/');
  await player.stage('move');
  await expect(page.locator('.keeping')).toHaveCount(0);
  await player.newGame({ opponent: 'friend' });
  expect(await page.evaluate(() => window.askedToPersist)).toBe(true);
  await expect(page.locator('.keeping')).toBeAttached();
  await player.newGame();
  await player.open('/games');
  await expect(page.locator('.keeping')).toContainText('Safari clears a site that is unused for a week');
  await player.expectAccessible();
  await player.button('Got it').click();
  await player.open('/');
  await expect(page.getByRole('link', { name: 'Go on with your game' })).toBeVisible();
  await expect(page.locator('.keeping')).toHaveCount(0);
});

test('a file over the limit is refused', async ({ player, page }) => {
  await player.open('/games');
  await page.locator('input[type=file]').evaluate(input => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(40 << 20)], 'huge.pgn'));
    input.files = transfer.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  await expect(page.getByText(/limit of \d+ MB/)).toBeVisible();
  expect(await player.calls('import')).toEqual([]);
});

test('the engine plays while the book is still on its way', async ({ player }) => {
  const book = await player.hold(/\/book-.*\.bin$/);
  await player.open('/');
  await player.play('e2e4,f7f6');
  await book.asked;
  await expect(player.turns).toHaveCount(2);
});
