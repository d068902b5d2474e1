import { expect, IPHONE, test } from './support/fixtures';

const opponent = page => page.locator('bdi', { hasText: /^Engine/ });

test('an Elo is chosen on a phone, is remembered, and names the engine', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.open('/');
  await page.getByRole('radio', { name: 'An Elo' }).check();
  const slider = page.getByRole('slider', { name: 'Elo' });
  await slider.press('End');
  await slider.press('ArrowLeft');
  await player.expectAccessible();
  await page.reload();
  await expect(slider).toHaveValue('2750');
  await player.button('Play the engine').click();
  await expect(opponent(page)).toHaveText('Engine Elo 2750');
});

test('the adaptive engine plays worse after it wins, in a rematch and in a new game', async ({
  player,
  page,
}) => {
  await player.open('/');
  await page.getByRole('radio', { name: 'Adaptive' }).check();
  await player.button('Play the engine').click();
  await expect(opponent(page)).toHaveText('Engine Elo 850');
  await player.play('a2a3,a7a6');
  await expect(player.turns).toHaveCount(2);
  await player.resign();
  await expect(page.getByText('its next game is at Elo 550')).toBeVisible();
  await player.button('Rematch').click();
  await expect(opponent(page)).toHaveText('Engine Elo 550');

  await player.open('/');
  await expect(page.getByText('It is at Elo 550 now')).toBeVisible();
  await player.button('Play the engine').click();
  await expect(opponent(page)).toHaveText('Engine Elo 550');
});
