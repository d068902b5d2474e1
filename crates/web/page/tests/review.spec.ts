import { link, openReviewed, tab } from './support/analysis';
import { expect, IPHONE, test } from './support/fixtures';

test('a review can be made deeper, once', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.withoutEngine();
  await player.open(link({ fen: 'k7/8/1K6/8/8/8/8/2Q5 w - - 0 1', turns: 'Qc7' }));
  await tab(player, 'Review').tap();
  await player.button('Review the game').tap();
  const verdict = player.button(/^Where White let the win go 1. Qc7\?\?.*play Qc8# instead/);
  await expect(verdict).toBeVisible();
  await expect(page.getByText('The engine is not sure')).toHaveCount(0);

  const asked = await player.reviewAskedBy(() => player.button('Review more deeply').tap());
  expect(asked).toMatchObject({ deeper: true, result: '1/2-1/2' });
  await expect(page.getByText('This is the deeper review.')).toBeVisible();
  await expect(player.button('Review more deeply')).toHaveCount(0);
  await expect(verdict).toBeVisible();
});

test('a review that is unsure says so, and leads to the other turn', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.withoutEngine();
  await openReviewed(player);
  await tab(player, 'Review').tap();
  const doubt = page.locator('.unsure');
  await expect(doubt).toHaveText('The engine is not sure: 2. Qc1?? may have mattered as much.');
  await player.expectAccessible();
  await doubt.getByRole('button').tap();
  await expect(player.board).toHaveAttribute('data-fen', /2Q4r b/);
});
