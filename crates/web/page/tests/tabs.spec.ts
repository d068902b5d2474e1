import { link, openRecord, paste, tab, turns } from './support/analysis';
import { expect, IPHONE, PHONE, SMALL_PHONE, test } from './support/fixtures';

const SIDEWAYS = { ...PHONE, viewport: { width: 750, height: 340 } };
const WHOLLY = { ratio: 0.99 };

for (const phone of [IPHONE, { ...SMALL_PHONE, colorScheme: 'dark' }, SIDEWAYS]) {
  const { width, height } = phone.viewport;
  test(`at ${width}×${height} every panel is in sight with the board and the stepper`, async ({ visit }) => {
    const player = await visit(phone);
    const { page } = player;
    const fixed = [page.locator('.board'), player.button('Next turn')];
    const places = () => Promise.all(fixed.map(part => part.boundingBox()));
    await player.open(link({ turns: 'e4/f6' }));
    await player.button('Go to the start').tap();
    const before = await places();
    for (const [name, ...parts] of [
      ['Engine', page.locator('.engine-lines .standing').nth(2)],
      ['Book', page.locator('.explorer tbody tr').nth(1)],
      ['Solve', player.button('Prove')],
      ['Review', player.button('Review the game')],
      ['Game', player.button('Open'), page.getByRole('link', { name: 'Play on' })],
      ['Turns', turns(player), player.button('Comment'), player.button('Delete')],
    ]) {
      await tab(player, name).tap();
      for (const part of [...parts, ...fixed, player.prompt]) {
        await expect(part).toBeVisible();
        await expect(part).toBeInViewport(WHOLLY);
      }
      expect(await places()).toEqual(before);
      expect(
        await page.locator('html').evaluate(({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]),
      ).toEqual([width, height]);
      // Axe misreads lines that change under it.
      if (name === 'Engine') await page.getByRole('switch', { name: 'Engine' }).uncheck();
      if (phone !== SIDEWAYS) await player.expectAccessible();
    }
  });
}

test('a panel out of sight still speaks: of a bad paste, and of the remarks on a record', async ({
  visit,
}) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await openRecord(player, '1. e4/f6');
  await paste(player, '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await page.getByLabel('Record or FEN').fill('[FEN "4k3/7p/8/8/8/6K1/Pp6/7N w - - 0 1"]\n1. Nf2/b1=N *');
  await player.button('Open it').tap();
  await expect(page.getByRole('list', { name: 'Remarks on the record' })).toBeVisible();
  await page.keyboard.press('c');
  await expect(page.getByRole('textbox', { name: 'Comment' })).toBeFocused();
});

test('the tab outlives a reload, and Restore a change of layout', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await openRecord(player, '1. e4/f6');
  await tab(player, 'Book').tap();
  await page.reload();
  await expect(tab(player, 'Book')).toHaveAttribute('aria-selected', 'true');
  await tab(player, 'Turns').tap();
  await turns(player).tap();
  await player.button('Delete').tap();
  await page.setViewportSize({ width: 1100, height: 740 });
  await expect(tab(player, 'Turns')).toHaveCount(0);
  await player.button('Restore').tap();
  await expect(turns(player)).toHaveText(['e4/f6']);
});

for (const [input, options] of [
  ['click', {}],
  ['touch', IPHONE],
]) {
  test(`a double ${input} on Delete removes the variation alone`, async ({ visit }) => {
    const player = Object.assign(await visit(options), { input });
    await openRecord(player, '1. e4/f6 Nh6/a3 (1... e5/h3) 2. d3/a6');
    await turns(player).filter({ hasText: 'e5' }).click();
    await player.doubleTap(player.button('Delete'), () => expect(player.button('Restore')).toBeVisible());
    await expect(turns(player)).toHaveText(['e4/f6', 'Nh6/a3', 'd3/a6']);
  });
}

for (const phone of [IPHONE, SMALL_PHONE, SIDEWAYS]) {
  test(`at ${phone.viewport.width} px Next steps through a choice, and chooses nothing`, async ({
    visit,
  }) => {
    const player = Object.assign(await visit(phone), { input: 'touch' });
    await openRecord(player, '[FEN "4k3/7p/8/8/8/6K1/Pp6/7N w - - 0 1"]\n1. Nf2/b1=N Nc3/a3 *');
    await player.doubleTap(player.button('Next turn'), () => player.stage('choice'));
    await expect(player.page.locator('.tree [aria-current]')).toContainText('Nc3/a3');
    await player.button('Previous turn').tap();
    await expect(player.button(/^Knight/)).toBeInViewport(WHOLLY);
    await player.choose('Q');
    await player.stage('move');
  });
}
