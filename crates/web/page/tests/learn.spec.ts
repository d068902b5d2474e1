import { readFileSync } from 'node:fs';
import { expect, IPHONE, test } from './support/fixtures';

const PARTS = ['rules', 'tactics', 'pawns', 'openings', 'endings'].map(name =>
  JSON.parse(readFileSync(new URL(`../src/learn/course/${name}.json`, import.meta.url), 'utf8')),
);

const task = ({ page }) => page.getByRole('status', { name: 'Task' });

/** Plays the tables' best turns, which are asked of another server than the page's own backend. */
async function playOut(player, request, server, goal) {
  while ((await task(player).textContent()) === goal) {
    await player.stage(/move|choice/);
    const fen = await player.board.getAttribute('data-fen');
    const data = { variant: 'standard', fen, turns: [] };
    const { rows } = await (await request.post(`${server.url}/internal/study/small-ending`, { data })).json();
    await player.type(rows[0].played.turn);
    await expect(player.board).not.toHaveAttribute('data-fen', fen);
  }
}

for (const [index, { title: part, lessons }] of PARTS.entries()) {
  test(`every lesson of "${part}" can be solved, and is then marked as done`, async ({
    player,
    page,
    request,
    server,
  }) => {
    await player.open('/learn');
    await page.getByRole('link', { name: lessons[0].title, exact: true }).click();
    for (const { title, tasks } of lessons) {
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
      for (const { goal, solution, check, right, until } of tasks) {
        await expect(task(player)).toHaveText(goal);
        await player.stage(/move|choice/);
        if (until) await playOut(player, request, server, goal);
        else await player.enter(solution);
        if (check === 'self-check' && solution.includes(',')) await player.button('Push anyway').click();
        await expect(task(player)).toHaveText(right);
        await page.locator('.task .primary').click();
      }
    }
    await expect(page.getByRole('heading', { level: 1 })).toContainText(
      PARTS[index + 1]?.lessons[0].title ?? 'Make your move',
    );
    await player.open('/learn');
    await expect(page.getByText('Done')).toHaveCount(lessons.length);
  });
}

test('a wrong turn can be tried again, and the solution shown', async ({ player }) => {
  await player.open('/learn/defender');
  await player.play('e1e5,a7a6');
  await expect(player.prompt).toContainText('Not quite');
  await player.button('Try again').click();
  await expect(player.square('e5')).toHaveAccessibleName('e5, black knight');
  await player.button('Show me').click();
  await expect(player.prompt).toContainText('Play Rxe5/d5');
  await player.play('e1e5,d6d5');
  await expect(player.prompt).toContainText('Well played');
});

test('a reload keeps the part of a lesson, or goes back to the one that it continues', async ({
  player,
  page,
}) => {
  for (const [slug, turn, goal] of [
    ['meeting-the-trap', 'd7d5,f2f3', 'Stop that too.'],
    ['first-trap', 'd1h5,b7b6', /^Give check/],
  ]) {
    await player.open(`/learn/${slug}`);
    await player.play(turn);
    await player.button('Go on').click();
    await expect(page.getByText('Part 2 of 2')).toBeVisible();
    await page.reload();
    await expect(task(player)).toHaveText(goal);
  }
});

test('an ending is answered by the tables, and a slip is taken back alone', async ({ visit }) => {
  const player = await visit(IPHONE);
  await player.open('/learn/king-in-front');
  await player.play('h3g2,e6e5');
  await player.stage('move');
  const held = await player.board.getAttribute('data-fen');
  expect(held).toMatch(/6K1\/8 w/);
  await player.enter(`g2h1,${held.includes('/4p3/8/8/6K1') ? 'e5e4' : 'e4e3'}`);
  await expect(task(player)).toHaveText('Now the pawn cannot be stopped.');
  await player.button('Try again').tap();
  await expect(player.board).toHaveAttribute('data-fen', held);
  await player.button('Show me').tap();
  await expect(player.prompt).toContainText('Play Kf');
});

test('the rules can be read, and lead to their lessons', async ({ player, page }) => {
  await player.open('/learn');
  await page.getByRole('link', { name: 'Read the rules' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The rules');
  const slugs = PARTS.flatMap(({ lessons }) => lessons.map(({ slug }) => slug));
  const links = await page
    .getByRole('link', { name: /^Try it/ })
    .evaluateAll(all => all.map(({ href }) => href));
  expect(links.length).toBeGreaterThan(3);
  for (const link of links) expect(slugs).toContain(link.split('/').at(-1));
});
