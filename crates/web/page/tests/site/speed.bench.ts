// Prints figures, and judges none. scripts/bench-site runs it.
import { link } from '../support/analysis';
import { expect, IPHONE, test } from '../support/fixtures';
import { nativeBench } from '../support/server';

const MIDDLE_GAME = 'e4/f6 e5/a3 Nf3/h6 Nc6/h3 Nc3/a6 Bc5/d3';
const ROUNDS = 20;

function print(name, figures, unit) {
  const sorted = figures.map(Math.round).sort((one, other) => one - other);
  console.log(`${name}: median ${sorted[sorted.length >> 1]}${unit}, of ${sorted.join(' ')}`);
}

/** A phone's analysis board, with its engine running. Chromium throttles the page, and cannot throttle a worker. */
async function analysing(visit) {
  const player = Object.assign(await visit(IPHONE), { input: 'touch' });
  await player.open(link({ turns: MIDDLE_GAME }));
  await expect(player.page.locator('.engine-lines .standing')).toHaveCount(3);
  await player.installed();
  const devTools = await player.page.context().newCDPSession(player.page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await player.page.evaluate(() =>
    addEventListener('pointerdown', event => (window.touched = event.timeStamp), true),
  );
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

test('from the touch that ends a move until its pushes are painted', async ({ visit }) => {
  const player = await analysing(visit);
  const searches = await player.countSearches();
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await player.stage('move');
    await expect.poll(searches).toBe(1);
    await player.press('c3');
    await player.board.evaluate(board => {
      window.lit = new Promise(done => {
        const afterFrame = () => setTimeout(() => done(performance.now() - window.touched));
        const watch = () => board.dataset.stage === 'push' && requestAnimationFrame(afterFrame);
        new MutationObserver((_, observer) => watch() && observer.disconnect()).observe(board, {
          attributes: true,
        });
      });
    });
    await player.press(round % 2 ? 'd5' : 'a4');
    times.push(await player.page.evaluate(() => window.lit));
    await player.button('Undo').tap();
  }
  print('Pushes light up', times, ' ms');
});

test('from the touch that turns the engine off until its search has ended', async ({ visit }) => {
  const player = await analysing(visit);
  const [searches, toggle] = [
    await player.countSearches(),
    player.page.getByRole('switch', { name: 'Engine' }),
  ];
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await expect.poll(searches).toBe(1);
    await player.page.waitForTimeout(500);
    await toggle.tap();
    await expect.poll(searches).toBe(0);
    const stopped = () => window.calls.findLast(call => call.operation === 'lines').answered - window.touched;
    times.push(await player.page.evaluate(stopped));
    await toggle.tap();
  }
  print('A search stops', times, ' ms');
});
