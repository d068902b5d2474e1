import { tab } from './support/analysis';
import { expect, PHONE, SERVER_ONLY, test } from './support/fixtures';

const book = player => player.page.getByLabel('Book', { exact: true });
const rows = player => book(player).locator('tbody tr');
const arrows = player => player.board.locator('.cg-shapes line');

async function openBook(player, variant) {
  await player.withoutEngine();
  await player.open(`/analysis?variant=${variant}`);
  await player.button('Book').or(tab(player, 'Book')).click();
}

test('the explorer lists the first turns, points at one, plays it and runs out', async ({ player, page }) => {
  await openBook(player, 'standard');
  await expect(rows(player).nth(6)).toBeInViewport({ ratio: 0.9 });
  await player.button(/^\d+ more turns$/).click();
  await expect(rows(player)).toHaveCount(160);
  await expect(book(player).getByRole('img').first()).toHaveAccessibleName(/^White won \d+, \d+ drawn/);
  await player.expectAccessible();

  await rows(player).first().hover();
  await expect(arrows(player)).toHaveCount(2);
  await player.prompt.hover();
  await expect(arrows(player)).toHaveCount(0);

  await player.move('e2e4');
  await expect(rows(player)).toHaveText(Array(8).fill(/^e4\//));
  await player.button('e4/f6').click();
  await expect(page.locator('.tree [aria-current]')).toHaveText('e4/f6');
  await player.play('b8a6,a2a3', 'e1e2,h7h6');
  await expect(book(player)).toHaveText('This position is not in the book.');
  expect((await book(player).boundingBox()).height).toBeLessThan(60);

  await player.open('/analysis?variant=960');
  await expect(book(player)).toHaveText('There is no book for 960.');
  await player.button('Book').click();
  await expect(book(player)).toHaveCount(0);
});

test('a line of the book is followed by keyboard or by touch', async ({ visit }) => {
  const player = await visit(PHONE);
  await openBook(player, 'balanced-no-ep');
  await expect(book(player)).toContainText('played with en passant');
  const first = rows(player).first().getByRole('button');
  await first.press('Enter');
  await expect(first).toContainText('/');
  await expect(first).toBeFocused();
  await rows(player).first().locator('.standing').tap();
  await expect(player.page.locator('.tree .turn')).toHaveCount(2);
});

test('the book says why it is refused', SERVER_ONLY, async ({ player }) => {
  player.expectRefusal(409);
  await player.page.route('**/study/book', route =>
    route.fulfill({ status: 409, json: { error: 'not now' } }),
  );
  await openBook(player, 'standard');
  await expect(book(player)).toHaveText('Not now.');
});

test('a game between friends has no book', SERVER_ONLY, async ({ player, visit }) => {
  const id = await player.newGame({ opponent: 'friend', color: 'white' });
  const guest = await visit();
  await guest.open(`/game/${id}`);
  await guest.button('Join the game').click();
  await player.play('e2e4,f7f6');
  await player.open(`/analysis?game=${id}`);
  await expect(player.page.getByText('The engine is off until this game ends')).toBeVisible();
  await expect(player.button('Book')).toHaveCount(0);
});

test('the book marks a turn that sets a trap, and warns the side that is in it', async ({ visit }) => {
  const player = await visit(PHONE);
  await openBook(player, 'standard');
  await player.move('e2e4');
  await expect(rows(player).filter({ hasText: 'e4/f6' })).toContainText('Sets a trap');
  await player.push('f7f6');
  await expect(book(player).getByRole('status')).toHaveText('A trap. 84 of 151 replies lose in two.');
  await player.expectAccessible();
});
