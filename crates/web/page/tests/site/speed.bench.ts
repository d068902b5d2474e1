// Prints figures, and judges none. scripts/bench-site runs it.
import { setTimeout } from 'node:timers/promises';
import { link, tab } from '../support/analysis';
import { expect, IPHONE, test } from '../support/fixtures';
import { nativeBench } from '../support/server';

const MIDDLE_GAME = 'e4/f6 e5/a3 Nf3/h6 Nc6/h3 Nc3/a6 Bc5/d3';
const ROUNDS = 20;
const FINGER_DOWN_MS = 80;

function print(name, figures, unit) {
  const sorted = figures.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[sorted.length >> 1]}${unit}, of ${sorted.join(' ')}`);
}

/** Chromium throttles the page, and cannot throttle a worker. */
async function throttle(player, rate) {
  const devTools = await player.page.context().newCDPSession(player.page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate });
  await player.page.evaluate(() => {
    addEventListener('pointerdown', event => (window.touched = event.timeStamp), true);
    addEventListener('pointerup', event => (window.lifted = event.timeStamp), true);
  });
  player.touch = async control => {
    const { x, y, width, height } = await control.boundingBox();
    // The page first gets over this script's own questions.
    await setTimeout(500);
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await devTools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await setTimeout(FINGER_DOWN_MS);
    await devTools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await setTimeout(500);
  };
}

async function analysing(visit, rate) {
  const player = Object.assign(await visit(IPHONE), { input: 'touch' });
  await player.open(link({ turns: MIDDLE_GAME }));
  await expect(player.page.locator('.engine-lines .standing')).toHaveCount(3);
  await player.installed();
  await throttle(player, rate);
  return player;
}

test('bench, in turn with the native program', async ({ player }) => {
  const shares = [];
  for (let round = 0; round < 7; round++) {
    const [native, site] = [nativeBench(), await player.bench()];
    expect(site.nodes).toBe(native.nodes);
    shares.push((100 * native.seconds) / site.seconds);
    console.log(
      `${site.nodes} nodes: ${native.seconds.toFixed(2)} s native, ${site.seconds.toFixed(2)} s in Chromium`,
    );
  }
  print('Share of the native speed', shares, '%');
});

/** From a touch until the page has painted the frame in which `lit` has become pushable. */
async function timeToPaint(player, touched, lit) {
  await lit.evaluate(square => {
    window.painted = new Promise(done => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - window.touched);
      new MutationObserver((_, observer) => {
        if (!square.classList.contains('pushable')) return;
        observer.disconnect();
        // A message comes first among the tasks after the frame.
        requestAnimationFrame(() => port2.postMessage(0));
      }).observe(square, { attributes: true });
    });
  });
  await player.touch(touched);
  return player.page.evaluate(() => window.painted);
}

for (const [rate, isAnalysing] of [
  [4, true],
  [4, false],
  [1, true],
]) {
  test(`a move’s pushes light up, throttled ${rate} times, ${isAnalysing ? 'with' : 'without'} a search`, async ({
    visit,
  }) => {
    const player = await analysing(visit, rate);
    if (!isAnalysing) await player.page.keyboard.press('l');
    const searches = await player.countSearches();
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await player.stage('move');
      await expect.poll(searches).toBe(Number(isAnalysing));
      await player.press('c3');
      times.push(await timeToPaint(player, player.square(round % 2 ? 'd5' : 'a4'), player.square('b7')));
      await player.button('Undo').tap();
    }
    print('Pushes light up', times, ' ms');
  });
}

test('for comparison, a page of one square lights it up, throttled 4 times, beside a busy worker', async ({
  visit,
}) => {
  const player = await visit(IPHONE);
  await player.page.setContent(`<meta name="viewport" content="width=device-width">
    <style>.pushable { background: orange }</style><p ontouchstart="this.className = 'pushable'">a1</p>
    <script>new Worker(URL.createObjectURL(new Blob(['for (;;);'])))</script>`);
  await throttle(player, 4);
  const [square, times] = [player.page.locator('p'), []];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await timeToPaint(player, square, square));
    await square.evaluate(element => (element.className = ''));
  }
  print('One square lights up', times, ' ms');
});

test('from the end of the tap that turns the engine off until its search has ended', async ({ visit }) => {
  const player = await analysing(visit, 4);
  await tab(player, 'Engine').tap();
  const [searches, toggle] = [
    await player.countSearches(),
    player.page.getByRole('switch', { name: 'Engine' }),
  ];
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await expect.poll(searches).toBe(1);
    await player.touch(toggle);
    await expect.poll(searches).toBe(0);
    const stopped = () => window.calls.findLast(call => call.operation === 'lines').answered - window.lifted;
    times.push(await player.page.evaluate(stopped));
    await toggle.tap();
  }
  print('A search stops', times, ' ms');
});
