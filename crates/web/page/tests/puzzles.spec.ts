import { expect, IPHONE, PHONE, SERVER_ONLY, test } from './support/fixtures';
import { keysOf, pushWrongly, puzzleOf, PUZZLES, remark } from './support/puzzles';

const rating = ({ page }) => page.getByRole('region', { name: 'Your rating' });
const ratingOf = async player => Number(await rating(player).locator('strong').textContent());

test('one puzzle is solved and another failed, and both are remembered', async ({
  player,
  page,
  server,
  request,
}) => {
  const [solved, failed] = [puzzleOf(2, 'push-mate'), puzzleOf(1, 'push-mate', 'one-push')];
  const [first, second] = await keysOf(request, server, solved);
  await player.open(`/puzzles/${solved.id}`);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('wins in 2');
  await expect(player.square(solved.last.slice(-2))).toHaveAccessibleName(/last (move|push)/);
  await player.play(first);
  await expect(remark(player)).toContainText('Now win in 1 move');
  await player.play(second);
  await expect(remark(player)).toContainText('Solved');
  await expect(page.getByRole('link', { name: 'A push that mates' })).toBeVisible();
  const raised = await ratingOf(player);
  expect(raised).toBeGreaterThan(1000);
  await expect(rating(player).getByText(`+${raised - 1000}`)).toHaveCount(1);
  await player.expectAccessible();

  await player.open(`/puzzles/${failed.id}`);
  await pushWrongly(player, failed.key);
  await expect(remark(player)).toContainText('Right move, wrong push');
  await expect(player.turns).toHaveCount(3);
  await expect(player.turns.last()).toHaveAttribute('aria-current', 'step');
  const lowered = await ratingOf(player);
  expect(lowered).toBeLessThan(raised);
  await player.expectAccessible();
  await page.keyboard.press('Enter');
  await player.play(failed.key);
  await expect(remark(player)).toContainText('Solved');
  expect(await ratingOf(player)).toBe(lowered);

  await server.kill();
  await server.start({ newPort: true });
  await player.open('/puzzles');
  await expect(page).toHaveURL(/\/puzzles\/\w{6}$/);
  await expect(rating(player)).toContainText(`${lowered} 1 of 2 solved`);
  await page.getByTitle(`Puzzle ${failed.id}, failed`).click();
  await expect(rating(player)).toContainText('Not rated again');
});

test('hints come a step at a time, and earn no rating', async ({ visit }) => {
  const player = await visit(PHONE);
  const { id, key } = puzzleOf(1, 'push-mate', 'one-push');
  await player.open(`/puzzles/${id}`);
  await player.button('Hint').click();
  await expect(remark(player)).toContainText(new RegExp(`Hint 1 of 3 Move the \\w+ on ${key.slice(0, 2)}`));
  await player.button('More').click();
  await expect(remark(player)).not.toContainText('push');
  await player.button('More').click();
  await expect(remark(player)).toContainText(`push ${key.slice(5, 7)} to ${key.slice(7)}`);
  await expect(player.button('No more hints')).toBeDisabled();
  await player.play(key);
  await expect(remark(player)).toContainText('Solved');
  expect(await ratingOf(player)).toBe(1000);
});

test('a hint keeps a right move that waits, and undoes a wrong one', async ({ player, server, request }) => {
  const { id, key } = puzzleOf(1, 'push-mate', 'one-push');
  await player.open(`/puzzles/${id}`);
  await player.move(key);
  await player.button('Hint').click();
  await expect(remark(player)).toContainText(`Now push ${key.slice(5, 7)} to ${key.slice(7)}.`);
  await expect(player.page.locator('.cg-shapes line')).toHaveCount(1);

  await player.button('Undo').click();
  const data = { fen: await player.board.getAttribute('data-fen') };
  const { moves } = await (await request.post(`${server.url}/internal/position`, { data })).json();
  const other = moves.find(({ from, promotion, end }) => from !== key.slice(0, 2) && !promotion && !end);
  await player.move(other.from + other.to);
  await player.button('Hint').click();
  await expect(remark(player)).toContainText(`${other.written} is not it. Move the`);
  await player.play(key);
  await expect(remark(player)).toContainText('Solved');
});

test('a double tap on “Try again” asks for no hint', async ({ visit }) => {
  const player = Object.assign(await visit(IPHONE), { input: 'touch' });
  const { id, key } = puzzleOf(1, 'push-mate', 'one-push');
  await player.open(`/puzzles/${id}`);
  await pushWrongly(player, key);
  const asked = [];
  player.page.on('request', request => asked.push(request.url().split('/').at(-1)));
  await player.doubleTap(player.button('Try again'), () => player.stage('move'));
  await player.play(key);
  await expect(remark(player)).toContainText('Solved');
  for (const { json } of (await player.calls?.('askPuzzle')) ?? []) asked.push(JSON.parse(json)[1]);
  expect(asked).toContain('turn');
  expect(asked).not.toContain('hint');
});

test('each theme has an example of its own', SERVER_ONLY, async ({ server, request }) => {
  const themes = await (await request.get(`${server.url}/internal/puzzle-themes`)).json();
  expect(themes.length).toBeGreaterThan(1);
  expect(new Set(themes.map(({ example }) => example)).size).toBe(themes.length);
});

test('a theme is chosen, its solution shown, and taken to the analysis board', async ({ player, page }) => {
  await player.open('/puzzles/themes');
  await page.getByRole('link', { name: 'Win in 1' }).click();
  await player.button('Solution').click();
  await expect(player.prompt).toContainText(/wins by/);
  expect(await ratingOf(player)).toBeLessThan(1000);
  const [address, fen] = [page.url(), await player.board.getAttribute('data-fen')];
  await page.getByRole('link', { name: 'Next puzzle' }).click();
  await expect(page).toHaveURL(/\/puzzles\/\w{6}\?theme=win-in-1$/);
  expect(page.url()).not.toBe(address);
  await page.goBack();
  await player.button('Solution').click();
  await page.getByRole('link', { name: 'Analyse' }).click();
  await expect(page).toHaveURL(/\/analysis/);
  await expect(player.board).toHaveAttribute('data-fen', fen);
});

test('the solver makes the choice that ends a forced self-check', async ({ player, server, request }) => {
  const puzzle = PUZZLES.find(
    ({ moves, themes, key }) => moves === 1 && themes.includes('under-promotion') && /^\w{4}(,|$)/.test(key),
  );
  const [key, choice] = await keysOf(request, server, puzzle);
  await player.open(`/puzzles/${puzzle.id}`);
  await player.play(key);
  await expect(remark(player)).toContainText('choose the piece');
  await player.stage('choice');
  const pieces = player.page.getByRole('dialog').getByRole('button');
  await expect(pieces).toHaveText(['Queen', 'Rook', 'Bishop', 'Knight']);
  await expect(pieces).toHaveClass(['', '', '', '']);
  await player.expectAccessible();
  await player.play(choice);
  await expect(remark(player)).toContainText(/Solved.*self-check/);
});
