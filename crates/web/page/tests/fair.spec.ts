import { expect, IPHONE, SERVER_ONLY, test } from './support/fixtures';

test('a fair start is one press away, is named in its game, and stays for the rematch', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.open('/');
  await page.getByLabel('Variant').selectOption('960');
  await expect(player.button('Choose it')).toHaveAccessibleDescription(/A fair start makes the game level/);
  await player.button('Choose it').click();
  await expect(page.getByLabel('Variant')).toHaveValue('fair');
  await expect(player.button('Chosen')).toBeFocused();
  await expect(player.prompt).toContainText('drawn when the game begins');

  await player.button('Play the engine').click();
  const drawn = page.getByText(/^A fair start: 1\. \S+ \S+ 2\. \S+ \S+$/);
  const line = (await drawn.textContent()).split(': ')[1];
  await player.expectAccessible();
  await expect(player.board).toHaveAttribute('data-fen', / w .* 3$/);
  await player.resign();
  await expect(drawn).toHaveCount(0);
  await player.button('Rematch').click();
  await expect(drawn).toContainText(line);
});

test('an invitation says that its game has a fair start', SERVER_ONLY, async ({ player, visit }) => {
  const id = await player.newGame({ opponent: 'friend', fair: true });
  const guest = await visit(IPHONE);
  await guest.open(`/game/${id}`);
  await expect(guest.page.getByRole('list', { name: 'Terms' })).toContainText('Fair start');
  await expect(guest.page.getByText(/it begins after 1\. /)).toBeVisible();
});
