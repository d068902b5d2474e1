import { expect, SERVER_ONLY, test } from './support/fixtures';

async function openPanel(player, fen) {
  await player.open(`/analysis?${new URLSearchParams(fen ? { fen } : { variant: 'standard' })}`);
  await player.button('Solve').click();
  return player.page.getByRole('status', { name: 'Proof' });
}

test('a proof lists keys, defences and tries, and each can be played on the board', async ({
  player,
  page,
}) => {
  const verdict = await openPanel(player, '7k/8/5K2/8/8/8/1PP5/R7 w');
  await player.button('Prove').click();
  await expect(verdict).toHaveText(/^White wins in 2\. Found \d key moves?\.\s*$/);
  await page.getByText('2 defences to Kg6').click();
  const panel = page.getByRole('region', { name: 'Solve' });
  await expect(panel).toContainText('then Ra8# wins in 1');
  await panel.getByRole('button', { name: 'Ra8#' }).click();
  await expect(player.prompt).toContainText('White wins by checkmate');
  await page.getByText('Tries, which').click();
  await player.expectAccessible();
  await panel
    .getByRole('listitem')
    .filter({ hasText: 'Ra8+' })
    .getByRole('button', { name: 'Kh7/c3' })
    .click();
  await expect(player.board).toHaveAttribute('data-fen', /^R7\/7k\/5K2\/8\/8\/2P5\/1P6\/8 w/);
  await player.button(/^Back to this proof/).click();
  await expect(player.board).toHaveAttribute('data-fen', /^7k\/8\/5K2/);
});

test('the button stays in its place as a proof grows', async ({ player }) => {
  await player.withoutEngine();
  const verdict = await openPanel(player, '7k/8/5K2/8/8/8/1PP5/R7 w');
  const place = await player.button('Prove').boundingBox();
  await player.button('Prove').click();
  await expect(verdict).toContainText('White wins in 2');
  expect(await player.button('Prove').boundingBox()).toEqual(place);
});

test('a proof that is stopped is unknown, and one that finds nothing says so', async ({ player, page }) => {
  const verdict = await openPanel(player);
  await page.getByLabel('The most moves').selectOption('20');
  await player.button('Prove').click();
  await expect(page.getByRole('region', { name: 'Solve' }).getByRole('progressbar')).toBeVisible();
  await player.button('Stop').click();
  await expect(verdict).toContainText(/^Stopped early\. (Nothing is proved|.* but may have a longer one)/);
  await page.getByLabel('The most moves').selectOption('1');
  await player.button('Prove').click();
  await expect(verdict).toContainText('White has no forced win in 1');
});

test(
  'a proof that the server breaks off is not said to have run out of time',
  SERVER_ONLY,
  async ({ player }) => {
    const progress = { moves: 1, done: 0, total: 160, explaining: false };
    const report = { keys: [], tries: [], searched: 0, complete: false, progress };
    await player.page.route('**/study/solve', route =>
      route.fulfill({ body: `${JSON.stringify(report)}\n` }),
    );
    const verdict = await openPanel(player);
    await player.button('Prove').click();
    await expect(verdict).toHaveText('Stopped early. The proof was interrupted.');
  },
);
