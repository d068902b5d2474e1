import { link, tab } from './support/analysis';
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

  const asked = page.waitForRequest(/study\/review/);
  await player.button('Review more deeply').tap();
  expect((await asked).postDataJSON()).toMatchObject({ deeper: true, result: '1/2-1/2' });
  await expect(page.getByText('This is the deeper review.')).toBeVisible();
  await expect(player.button('Review more deeply')).toHaveCount(0);
  await expect(verdict).toBeVisible();
});

test('a review that is unsure says so, and leads to the other turn', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.withoutEngine();
  // Which games leave the engine unsure changes with the engine, so this review is a stored one.
  const turns = ['c1c2', 'h2h1', 'c2c1', 'h1c1'];
  const nodes = [{}, ...turns.map((turn, parent) => ({ parent, turn }))];
  const review = {
    turns,
    standings: [1, 0, 1, 0, 0].map(points => ({ score: null, white_points: points })),
    accuracy: { white: 1, black: 26 },
    findings: [0, 2].map(ply => ({ ply, mark: 'blunder', blame: 'move', advice: 'Mate', answers: [] })),
    decisive: { ply: 0, heading: 'The costliest turn', runner_up: 2, result: '*' },
  };
  const draft = { sketch: { fen: 'k7/8/1K6/8/8/8/7r/2Q5 w', nodes }, review, changed: true };
  await player.open('/learn');
  await page.evaluate(text => localStorage.setItem('avalanche.study.board.a', text), JSON.stringify(draft));
  await player.open('/analysis?board=a');
  await tab(player, 'Review').tap();
  const doubt = page.locator('.unsure');
  await expect(doubt).toHaveText('The engine is not sure: 2. Qc1?? may have mattered as much.');
  await player.expectAccessible();
  await doubt.getByRole('button').tap();
  await expect(player.board).toHaveAttribute('data-fen', /2Q4r b/);
});
