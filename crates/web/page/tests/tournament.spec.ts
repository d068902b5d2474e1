import { readFile } from 'node:fs/promises';
import { expectFit, link, PASSWORD, submit, test } from './support/club';
import { expect } from './support/fixtures';

const MATE = ['e2e3,g7g6', 'a7a6,a2a3', 'b1c3,g6g5', 'a6a5,h2h3', 'd1h5,f7f6'];

const atBoard = (player, round) =>
  expect(player.page.locator('.in-tournament')).toContainText(`round ${round}`);

test('four play a tournament from its form to its bulletin, with a no-show, a withdrawal and a ruling', async ({
  phone,
}) => {
  const [org, ada, ben, cy, di] = [
    await phone('Org'),
    await phone('Ada'),
    await phone('Ben'),
    await phone(),
    await phone('Di'),
  ];
  await org.open('/club');
  await link(org, 'Tournaments').tap();
  await link(org, 'New tournament').tap();
  await org.page.getByLabel('Name', { exact: true }).fill('Winter <b>Cup</b>');
  await org.page.getByLabel('Games a pairing').selectOption('1');
  await org.page.getByRole('radio', { name: 'Minutes' }).tap();
  await org.page.getByLabel('Each side has').selectOption('1');
  await org.page.getByLabel('Between games').selectOption('0');
  await org.page.getByLabel('Invite').fill('ada, Ben');
  await org.page.reload();
  await expectFit(org);
  await org.doubleTap(org.button('Create the tournament'));
  await expect(org.page.getByRole('heading', { level: 1 })).toHaveText('Winter <b>Cup</b>');
  const path = new URL(org.page.url()).pathname;

  await ada.open('/club');
  await link(ada, 'See it').tap();
  for (const player of [ada, ben, cy, di]) {
    if (player !== ada) await player.open(path);
    if (player !== cy) await player.doubleTap(player.button('Join'));
    else
      await link(cy, 'Join')
        .tap()
        .then(() => submit(cy, 'Sign up', { Name: 'Cy', Password: PASSWORD }));
    await expect(player.page.getByText('You are in.')).toBeVisible();
  }
  await di.page.close();
  await expect(org.page.getByText('4 of at most 40')).toBeVisible();
  await expectFit(org);
  await org.button('Start').tap();
  await org.doubleTap(org.button('Start now'));

  // Round 1 is Ada – Di and Ben – Cy. Di never comes, so the round lasts the minute that she has for a first turn.
  await ada.play(MATE[0]);
  await expect(ada.button('Abort')).toBeHidden();
  for (const [ply, turn] of MATE.entries()) await [ben, cy][ply % 2].play(turn);
  await link(ben, 'To the tournament').tap();
  await expect(ben.page.getByText('Next you have Black against Ada, in round 2.')).toBeVisible();
  await expect(org.page.locator('.boards a')).toHaveText(['DiAda']);
  await expectFit(org);

  await org.page.getByRole('radio', { name: 'Crosstable' }).tap();
  await link(org, 'Won: Ben – Cy, round 1').tap();
  await link(org, 'Analyse').tap();
  await org.button('Comment').tap();
  await org.page.getByLabel('Comment', { exact: true }).fill('The push <s>opens</s> the diagonal.');
  await org.button('Diagram in a bulletin').tap();
  await org.page.getByRole('tab', { name: 'Game' }).tap();
  await org.button('Export').tap();
  await org.page.getByRole('radio', { name: 'Link' }).tap();
  await org.doubleTap(org.button('Save and publish'));
  const published = new URL(await org.page.getByLabel('Public link').inputValue()).pathname;
  await expectFit(org);
  await org.page.goBack();
  await link(org, 'Analyse').tap();
  await org.button('Export').tap();
  await org.page.getByRole('radio', { name: 'Link' }).tap();
  await expect(link(org, 'Edit the published copy')).toBeVisible();
  await org.open(path);

  // Round 2 is Di – Cy and Ada – Ben.
  await atBoard(cy, 2);
  await link(cy, 'Winter <b>Cup</b>').tap();
  await cy.button('Withdraw').tap();
  await cy.doubleTap(cy.button('Withdraw for good'));
  await atBoard(ada, 2);
  await ada.play(MATE[0]);
  await ben.play(MATE[1]);
  const rule = async (kind, label, subject) => {
    await org.button('Make a ruling').tap();
    await org.page.getByRole('radio', { name: kind }).tap();
    await org.page.getByLabel(label, { exact: true }).selectOption({ label: subject });
  };
  await rule('Add time', 'Game', 'Round 2: Ada – Ben, in play');
  await org.page.getByRole('radio', { name: 'Ben' }).tap();
  org.expectRefusal(429);
  await org.page.route(
    '**/internal/tournaments/*',
    route => route.fulfill({ status: 429, json: { error: 'busy' } }),
    { times: 1 },
  );
  await org.page.waitForResponse(response => response.status() === 429);
  await submit(org, 'Add the time', { Reason: 'A tunnel' });
  await expect(ben.page.locator('.player.bottom')).toContainText('2:00');
  await rule('Result', 'Game', 'Round 2: Ada – Ben, in play');
  await org.page.getByRole('radio', { name: '0–1' }).tap();
  await submit(org, 'Set the result', { Reason: 'Conceded by <i>phone</i>' });
  await expect(ada.page.getByText('reason: Conceded by <i>phone</i>').first()).toBeVisible();

  // Of round 3, only Ben – Di is left.
  await atBoard(ben, 3);
  await rule('Remove', 'Player', 'Di');
  await submit(org, 'Remove the player', { Reason: 'Never came' });
  await expect(cy.page.getByText('Won by Ben')).toBeVisible();
  const rows = [/^1Ben1500\?3033$/, /^2Ada1500\?2012$/, /^3Di.*Removed1001$/, /^4Cy.*Withdrew0000$/];
  await expect(cy.page.locator('.standings tbody tr')).toHaveText(rows);
  await expect(cy.page.locator('.rulings li')).toHaveText([
    /Ben is given 1 minuteA tunnel/,
    /0–1Conceded/,
    /Di is removedNever came/,
  ]);
  await cy.page.getByRole('radio', { name: 'Crosstable' }).tap();
  await expectFit(cy);

  await cy.button('Bulletin').tap();
  await cy.page.getByLabel('Pieces').selectOption('german');
  const [download] = await Promise.all([
    cy.page.waitForEvent('download'),
    cy.button('Download the bulletin').tap(),
  ]);
  expect(download.suggestedFilename()).toBe('Winter-b-Cup-b.html');
  await cy.page.goto('about:blank');
  await cy.page.setContent(await readFile(await download.path(), 'utf8'));
  await expect(cy.page.getByRole('heading', { level: 1 })).toHaveText('Winter <b>Cup</b>');
  await expect(cy.page.locator('tbody tr')).toHaveText([
    /^1Ben150031/,
    /^2Ada150020/,
    /^3Di15001−−/,
    /^4Cy150000−−/,
  ]);
  await expect(cy.page.locator('#game-2')).toContainText(
    /Notes by Org.*3\.Dh5\/f6#.*The push <s>opens<\/s> the diagonal/s,
  );
  await expect(cy.page.locator('figure')).toHaveCount(1);
  await expectFit(cy);

  await ada.open(published);
  await expect(ada.page.getByText('The push <s>opens</s> the diagonal.')).toBeVisible();
  await expectFit(ada);
  await link(ada, 'Play through it').tap();
  await expect(ada.page.getByRole('img', { name: 'Diagram' })).toBeAttached();
});
