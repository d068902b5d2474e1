import { LESSONS } from '../src/learn/lessons';
import { expect, test } from './support/fixtures';

test('every lesson is solved by its own solution, and is then marked as done', async ({ player, page }) => {
  await player.open('/learn');
  await page.getByRole('link', { name: LESSONS[0].title }).click();
  for (const { title, tasks } of LESSONS) {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    for (const { goal, solution, accepts, right } of tasks) {
      await expect(page.getByRole('status', { name: 'Task' })).toHaveText(goal);
      await player.enter(solution);
      if (accepts === 'self-check') await player.button('Push anyway').click();
      await expect(page.getByRole('status', { name: 'Task' })).toHaveText(right);
      if (typeof accepts === 'string') await expect(player.prompt).toContainText(accepts);
      await page.locator('.task .primary').click();
    }
  }
  await player.open('/learn');
  await expect(page.getByText('Done')).toHaveCount(LESSONS.length);
});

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
