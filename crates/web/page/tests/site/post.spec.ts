import { expect, IPHONE, test } from '../support/fixtures';

const heading = ({ page }) => page.getByRole('heading', { level: 1 });

/** The link that a player would send now, from its `#` on. */
async function send(player) {
  await player.button('Send link').click();
  const link = await player.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await player.button('Close').click();
  expect(link).toMatch(new RegExp(`^${player.server.url}#/post/[0-9a-v]+$`));
  return link.split('#')[1];
}

async function join(player, link) {
  await player.open(link);
  await player.button('Join the game').click();
}

test('a whole game is played by post, and is one game in each player’s list', async ({ visit }) => {
  const [ada, ben] = [await visit(IPHONE), await visit(IPHONE)];
  await ada.open('/');
  await ada.page.getByRole('radio', { name: 'Friend' }).check();
  await ada.page.getByLabel('Your name').fill('<b>Ada</b>');
  await ada.button('Start a game by post').click();
  await expect(ada.page).toHaveURL(/#\/game\//);
  await ada.play('e2e4,f7f6');
  await ada.expectAccessible();

  await ben.open(await send(ada));
  await expect(heading(ben)).toHaveText('<b>Ada</b> invites you to a game');
  await ben.expectAccessible();
  await ben.page.getByLabel('Your name').fill('Ben');
  await ben.button('Join the game').click();
  await ben.play('g7g5,a2a3');

  await ada.open('/');
  await ada.button('Paste a friend’s link').click();
  await ada.page
    .getByRole('textbox', { name: 'Your friend’s link' })
    .fill(`Your turn! ${ben.server.url}#${await send(ben)}.`);
  await ada.button('Open').click();
  await ada.play('d1h5,a7a6');
  await expect(ada.prompt).toContainText('White wins by checkmate');
  await ben.open(await send(ada));
  await expect(ben.prompt).toContainText('White wins by checkmate');

  for (const [player, title] of [
    [ada, 'White against Ben'],
    [ben, 'Black against <b>Ada</b>'],
  ]) {
    await player.open('/games');
    await expect(player.page.locator('.tile > div > a')).toHaveText([title]);
  }
});

test('a link that is old, one’s own or of another line changes nothing, and says so', async ({ visit }) => {
  const [ada, ben, cy] = [await visit(), await visit(), await visit()];
  await ada.newGame({ opponent: 'friend', color: 'white' });
  await ada.play('e2e4,f7f6');
  const first = await send(ada);
  await join(ben, first);
  await ben.play('e7e5,a2a3');
  await join(cy, first);
  await cy.play('d7d5,a2a3');

  await ada.open(first);
  await expect(ada.page.locator('.toast')).toContainText('That is your own link');
  await ben.open(first);
  await expect(ben.page.locator('.toast')).toContainText('That link is an earlier one');
  await ada.open(await send(ben));
  await expect(ada.turns).toHaveCount(2);
  await ada.open(await send(cy));
  await expect(heading(ada)).toHaveText('This link does not continue your game');
  await expect(ada.page.getByText('it has d5/a3 for Black, where your game has e5/a3')).toBeVisible();
  await ada.expectAccessible();
  await ada.page.getByRole('link', { name: 'Your game' }).click();
  await expect(ada.turns).toHaveText(['e4/f6', 'e5/a3']);
});

test('a sender whose browser has lost the game takes their own side again', async ({ visit }) => {
  const [ada, cleared] = [await visit(), await visit()];
  await ada.newGame({ opponent: 'friend', color: 'white' });
  await ada.play('e2e4,f7f6');
  const link = await send(ada);
  await cleared.open(link);
  await cleared.button('I sent this link: I play White').click();
  expect(await send(cleared)).toBe(link);
});

test('a damaged link gets a plain message', async ({ visit }) => {
  const [ada, ben] = [await visit(), await visit()];
  await ada.newGame({ opponent: 'friend', color: 'black' });
  const link = await send(ada);
  for (const damaged of [link.slice(0, -3), link.slice(0, 20) + link.slice(21), '/post/', '/post/<b>%ff']) {
    await ben.open(damaged);
    await expect(ben.page.getByText('link is damaged or cut short')).toBeVisible();
  }
  await ben.open('/games');
  await expect(heading(ben)).toHaveText('My games');
  await expect(ben.page.locator('.tile')).toHaveCount(0);
});

test('a draw is offered and agreed by post', async ({ visit }) => {
  const [ada, ben] = [await visit(), await visit()];
  await ada.newGame({ opponent: 'friend', color: 'white' });
  await ada.play('e2e4,f7f6');
  await join(ben, await send(ada));
  await ben.play('e7e5,a2a3');
  await ben.button('Draw').click();
  await expect(ben.button('Withdraw')).toBeVisible();
  await ada.open(await send(ben));
  await ada.button('Accept').click();
  await expect(ada.prompt).toContainText('agreement');
  await ben.open(await send(ada));
  await expect(ben.prompt).toContainText('agreement');
});

test('a link that has been copied is known as sent, and opens with a sentence’s end on it', async ({
  visit,
}) => {
  const [ada, ben] = [await visit({ ...IPHONE, permissions: ['clipboard-write'] }), await visit()];
  await ada.newGame({ opponent: 'friend', color: 'white' });
  await ada.play('e2e4,f7f6');
  const link = await send(ada);
  await ada.button('Send link').click();
  await ada.button('Copy').click();
  await ada.button('Close').click();
  await ada.page.reload();
  await expect(ada.button('Send again')).toBeInViewport();

  await join(ben, `${link}).`);
  await ben.play('e7e5,a2a3');
  await ada.button('Paste the reply').click();
  await ada.page.getByRole('textbox', { name: 'Your friend’s link' }).fill(await send(ben));
  await ada.button('Open').click();
  await ada.play('d2d4,a7a6');
  await expect(ada.button('Send link')).toBeVisible();
});
