import { readFileSync } from 'node:fs';
import { link, tab } from './support/analysis';
import { expect, IPHONE, test } from './support/fixtures';
import { keysOf, pushWrongly, puzzleOf, remark } from './support/puzzles';

const DAY_MS = 86_400_000;
/** Fixed, so that no run meets midnight or another puzzle of the day. */
const FIRST_DAY = new Date(2027, 0, 2, 12).getTime();
const heading = ({ page }) => page.getByRole('heading', { level: 1 });

/** Moves the page's calendar on. Its timers keep running. */
const inDays = ({ page }, days) => page.clock.setSystemTime(FIRST_DAY + days * DAY_MS);

for (const [aim, title, wrong, solved] of [
  ['material', 'wins material', 'the chance is gone', 'That wins material'],
  ['save', 'saves the game', 'in deep trouble', 'Nothing else holds'],
]) {
  test(`a puzzle that ${title} refuses another push, and takes its key`, async ({ visit }) => {
    const player = await visit(IPHONE);
    const { id, key } = puzzleOf(aim, 'one-push');
    await player.open(`/puzzles/${id}`);
    await expect(heading(player)).toContainText(title);
    await pushWrongly(player, key);
    await expect(remark(player)).toContainText('Right move, wrong push');
    await expect(remark(player)).toContainText(new RegExp(`${wrong}|self-check`));
    await player.button('Try again').tap();
    await player.play(key);
    await expect(remark(player)).toContainText(solved);
    await expect(player.page.getByRole('link', { name: 'Next puzzle' })).toBeVisible();
    await expect(player.page.locator('.puzzle-feedback').getByLabel('Previous turn')).toBeInViewport();
  });
}

test('the puzzle of the day makes a streak, which a missed day ends', async ({
  player,
  page,
  request,
  server,
}) => {
  const solveDaily = async () => {
    await player.open('/puzzles/daily');
    const id = (await page.locator('.puzzle-id').textContent()).split(' ')[1];
    const keys = await keysOf(request, server, { id });
    const isWin = (await heading(player).textContent()).includes('wins in');
    for (const key of keys.slice(0, isWin ? undefined : 1)) {
      await player.stage(/move|choice/);
      const before = await player.board.getAttribute('data-fen');
      await player.type(key);
      await expect(player.board).not.toHaveAttribute('data-fen', before);
    }
    await expect(remark(player)).toContainText('Solved');
    return id;
  };
  await inDays(player, 0);
  const first = await solveDaily();
  await expect(page.getByText('1 day in a row')).toBeVisible();
  await inDays(player, 1);
  expect(await solveDaily()).not.toBe(first);
  await expect(page.getByText('2 days in a row')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Your rating' })).toContainText('2 in a row, best 2');
  await inDays(player, 3);
  await player.open('/puzzles/themes');
  await expect(page.getByText('Best 2', { exact: true })).toBeVisible();
  await expect(page.getByText('days in a row')).toHaveCount(0);
});

test('training as it was first stored goes on, also where a field is new or missing', async ({
  player,
  page,
}) => {
  const stored = JSON.parse(readFileSync(new URL('stored/training-1.json', import.meta.url), 'utf8'));
  await inDays(player, 0);
  await player.open('/learn');
  for (const [change, next] of [
    [{}, 'in 7 days'],
    [{ step: undefined, phase: undefined, unknown: 1 }, 'tomorrow'],
  ]) {
    Object.assign(stored['mistakes.board.old'].mistakes[0], change);
    await page.evaluate(records => {
      for (const [name, record] of Object.entries(records))
        localStorage.setItem(`avalanche.${name}`, JSON.stringify(record));
    }, stored);
    await player.open('/puzzles/themes');
    await expect(page.getByText('4 days in a row')).toBeVisible();
    await player.open('/puzzles/mistakes');
    await player.play('e1e5,d6d5');
    await expect(page.locator('.retry-state')).toContainText(`It comes back ${next}.`);
  }
});

test('a fault gets its reason, and comes back at growing intervals', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await inDays(player, 0);
  await player.withoutEngine();
  const fen = 'r5k1/pp3ppp/3p4/4n3/8/7P/PP3PP1/2B1R1K1 w';
  await player.open(link({ fen, turns: 'Rxe5/a6' }));
  await tab(player, 'Review').tap();
  await player.button('Review the game').tap();
  const reason = "The pawn on d6 is not pushed away, and takes White's rook on e5";
  await expect(page.getByRole('group', { name: 'Why' })).toContainText(reason);
  await expect(player.prompt).toContainText('Rxe5/d5 was better. Red: why.');
  await expect(page.locator('.cg-shapes line[stroke="#d0103a"]')).toHaveCount(1);
  await player.expectAccessible();
  await page.getByRole('radio', { name: 'White' }).tap();
  await page.getByRole('link', { name: '1 mistake to train' }).tap();

  const state = page.locator('.retry-state');
  await expect(heading(player)).toContainText('Rxe5/a6 was a blunder');
  await player.play('e1e5,d6d5');
  await expect(state).toContainText('It comes back tomorrow.');
  await player.open('/puzzles/themes');
  await expect(page.getByText('The next comes back tomorrow')).toBeVisible();

  // The same game on another board, and a slip of the finger, change nothing.
  await player.open(link({ fen, turns: 'e1e5,a7a6' }));
  await tab(player, 'Review').tap();
  await player.button('Review the game').tap();
  await expect(page.getByRole('radio', { name: 'White' })).toBeChecked();
  await page.getByRole('radio', { name: 'Neither' }).tap();
  await expect(page.getByText('Your own mistakes come back as puzzles.')).toBeVisible();
  await page.getByRole('radio', { name: 'White' }).tap();
  await expect(page.getByRole('link', { name: '1 mistake to train' })).toBeVisible();

  await inDays(player, 1);
  await player.open('/puzzles/mistakes');
  await player.play('e1e5,d6d5');
  await expect(state).toContainText('It comes back in 3 days.');
  await inDays(player, 4);
  await player.open('/puzzles/themes');
  await page.getByRole('link', { name: 'Your mistakes' }).tap();
  await player.button('Show the answer').tap();
  await expect(state).toContainText(reason);
  await expect(state).toContainText('It comes back tomorrow.');

  await player.open('/puzzles/costs');
  await expect(page.getByText('In 1 reviewed game, your pushes in the ending cost you most.')).toBeVisible();
  await player.expectAccessible();
});

test('the review of a game against the engine keeps the player’s mistakes unasked', async ({
  player,
  page,
}) => {
  await player.withoutEngine();
  const id = await player.newGame({
    opponent: 'engine',
    color: 'white',
    fen: 'k7/8/1K6/8/8/8/8/2Q5 w - - 0 1',
  });
  await player.play('c1c7');
  await player.open(`/analysis?game=${id}`);
  await player.button('Review the game').click();
  await expect(page.getByRole('link', { name: '1 mistake to train' })).toBeVisible();
  await expect(page.getByRole('radio', { name: 'White' })).toBeChecked();
});

test('a switch shows how the pawns stand, and is remembered', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.withoutEngine();
  const fen = '4k3/7p/3p4/p3n3/P4p2/7P/4K3/8 w - - 0 1';
  await player.open(link({ fen }));
  await player.button('Show how the pawns stand').tap();
  await expect(
    page.getByRole('listitem', {
      name: 'd6: safe to push, a defender that can be pushed away, 5 steps from promotion',
    }),
  ).toBeVisible();
  await expect(page.getByRole('listitem', { name: /^f4: pushing it loses/ })).toBeVisible();
  await expect(player.prompt).toContainText('Safe pushes: White 2 (9 until a promotion), Black 1.');
  await player.expectAccessible();
  await player.newGame({ fen });
  await expect(page.getByRole('list', { name: 'Pawns' })).toBeVisible();
  await player.move('e2d1');
  await expect(page.getByRole('list', { name: 'Pawns' })).toHaveCount(0);
});
