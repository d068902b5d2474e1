import { tab } from './support/analysis';
import { expect, IPHONE, test } from './support/fixtures';

const task = ({ page }) => page.getByRole('status', { name: 'Task' });

/** Plays what "Show me" shows, until the book ends. */
async function followTheBook(player) {
  const [show, again] = [player.button('Show me'), player.button('Again')];
  for (;;) {
    await expect(again.or(show.and(player.page.locator(':enabled')))).toBeVisible();
    if (await again.isVisible()) return;
    await show.click();
    const [, turn] = /Play (\S+)\./.exec(await player.prompt.getByText(/^Play \S+\.$/).textContent());
    const fen = await player.board.getAttribute('data-fen');
    await player.page.keyboard.press('/');
    await player.type(turn);
    await expect(player.board).not.toHaveAttribute('data-fen', fen);
    await expect(player.prompt.getByText(`Play ${turn}.`)).toHaveCount(0);
  }
}

test('a line of the book is drilled on a phone, and played on against the engine', async ({ visit }) => {
  const player = await visit(IPHONE);
  await player.withoutEngine();
  await player.open('/analysis?turns=e2e4,f7f6');
  await tab(player, 'Book').click();
  await player.page.getByRole('link', { name: 'Drill as Black' }).click();
  await expect(player.prompt).toContainText('Careful: 84 of 151 replies lose in two.');
  await player.expectAccessible();

  await player.play('a7a6,a2a3');
  await expect(task(player)).toHaveText(/^That is the trap: Qh5\/\S+ wins.$/);
  await expect(player.board.locator('.cg-shapes line')).toHaveCount(2);
  await player.button('Try again').click();
  await followTheBook(player);
  await expect(task(player)).toHaveText(/^The book ends here. You found 0 of \d+ turns? at the first try.$/);

  await player.button('Play on').click();
  await expect(player.page).toHaveURL(/game\//);
  await expect(player.page.locator('bdi', { hasText: /^Engine/ })).toBeVisible();
  await player.stage(/move/);
  await expect(player.board).toHaveAttribute('data-fen', / b .* [2-9]$/);
});

test('a set line wants its own turns, and counts those found at the first try', async ({ player }) => {
  await player.open('/learn/drill?color=white&turns=h4/a6+a5/a3');
  await expect(task(player)).toHaveText('Play the next turn of the line.');
  await player.play('b1c3,f7f6');
  await expect(task(player)).toHaveText('Nc3/f6 is good too, but this line goes on otherwise.');
  await player.button('Try again').click();
  await player.play('h2h4,a7a6');
  await expect(task(player)).toHaveText('The book ends here. You found 1 of 1 turn at the first try.');

  await player.button('Again').click();
  await player.play('h2h4,b7b6');
  await expect(task(player)).toHaveText('The move is right. Think again about the push.');
  await player.button('Try again').click();
  await player.play('h2h4,a7a6');
  await expect(task(player)).toHaveText('The book ends here. You found 0 of 1 turn at the first try.');
});

test('a drill of an illegal line, or with no book, says so', async ({ player, page }) => {
  await player.open('/learn/drill?variant=960');
  await expect(task(player)).toHaveText('The book has nothing to drill here.');
  player.expectRefusal(400);
  await player.open('/learn/drill?turns=e4/a6+e4/a3');
  await expect(page.getByRole('heading')).toHaveText('This line cannot be drilled');
});
