import { readFileSync } from 'node:fs';
import { decisive, faultsOf } from '../src/study/review/decisive';
import { exported, link, paste, tab, turns } from './support/analysis';
import { expect, PHONE, SERVER_ONLY, test } from './support/fixtures';

/** 1. Rxd5 wins the queen. Of its pushes, f3 checks White's own king and h6 is safe. */
const QUEEN_HANGS = '4k3/7p/8/3q4/5p2/8/4K3/3R4 w - - 0 1';
/** Black's pawn can be pushed to b1, where no piece checks White's king. */
const CHOICE_AHEAD = `[White "<b>Ada</b>"] [Black "Bo"]
[FEN "4k3/7p/8/8/8/6K1/Pp6/7N w - - 0 1"]
1.Nf2 (h7-h6) {Quiet.} Kd7, a3 *`;

const engine = player => player.page.getByRole('region', { name: 'Engine' });

test('a pasted record takes a variation with a choice, outlives a reload and Back, and is exported', async ({
  player,
  page,
}) => {
  await player.withoutEngine();
  await player.open('/analysis');
  await player.play('e2e4,f7f6');
  await paste(player, CHOICE_AHEAD);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('<b>Ada</b> – Bo');
  await player.play('h1f2,b2b1', 'N@b1,b1c3,a2a3');
  await player.button('Comment').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill('A knight, <i>of course');
  await player.button('Good').click();
  await player.expectAccessible();

  await page.reload();
  await expect(page.locator('.tree [aria-current]')).toHaveText('N@b1/Nc3/a3!');
  await player.button('Go to the start').click();
  await expect(turns(player)).toHaveCount(4);
  await page.goBack();
  await expect(turns(player)).toHaveText(['e4/f6']);
  await page.goForward();
  await expect(turns(player)).toHaveCount(4);
  expect(await exported(player)).toMatch(
    /1\. Nf2\/h6 \{Quiet\.\} \(1\. Nf2\/b1=N Nc3\/a3! \{A knight, <i>of course\}\) 1\.\.\. Kd7\/a3 \*/,
  );

  await turns(player).filter({ hasText: 'Nc3' }).click();
  await player.button('Promote').click();
  await expect(page.locator('.variation .turn')).toHaveText(['1. Nf2/h6', '1… Kd7/a3']);
  await turns(player).first().click();
  await player.button('Delete').click();
  await expect(turns(player)).toHaveCount(2);
  await player.button('Restore').click();
  await expect(page.locator('.variation .turn')).toHaveText(['1. Nf2/h6', '1… Kd7/a3']);
});

test('a review blames the push, which is retried, exported and saved', async ({ visit }) => {
  const player = await visit({ ...PHONE, colorScheme: 'dark' });
  const { page } = player;
  await player.withoutEngine();
  await player.open(link({ fen: QUEEN_HANGS, turns: 'Rxd5/f3' }));
  await expect(turns(player)).toBeInViewport();
  await tab(player, 'Review').click();
  await player.button('Review the game').click();
  const verdict = player.button(/^Where White lost the game 1. Rxd5.f3.*push h6 instead of f3/);
  await expect(verdict).toBeInViewport();
  await expect(page.locator('.finding')).toHaveText('Blunder. Rxd5 was right; push h6 instead of f3.');
  await expect(page.getByRole('row', { name: 'Blunders' }).getByRole('cell')).toHaveText(['1', '0']);
  await player.expectAccessible();
  await page.getByRole('slider').click({ position: { x: 5, y: 40 } });
  await expect(player.board).toHaveAttribute('data-fen', QUEEN_HANGS);
  await verdict.click();
  await expect(page.locator('.tree [aria-current]')).toContainText('Rxd5/f3');

  await player.button('Retry as White').click();
  await page.goBack();
  await player.button('Retry as White').click();
  const state = page.locator('.retry-state');
  await player.enter('d1d5,f4f3');
  await expect(state).toContainText('That was the game');
  await page.keyboard.press('Enter');
  await player.enter('d1d4,h7h6');
  await expect(state).toContainText(/Black answers Qxd4.*There is a better move/);
  await expect(player.square('d4')).toHaveAccessibleName(/black queen/);
  await player.expectAccessible();
  await player.button('Try again').click();
  await player.play('d1d5,h7h6');
  await expect(state).toContainText('Well found');
  await player.button('Back to the analysis').click();

  await tab(player, 'Game').click();
  expect(await exported(player)).toMatch(/1\. Rxd5\/f3\?\? \{\[%blame push\] .*\} \(1\. Rxd5\/h6/);
  await player.button('Save').click();
  await expect(player.button('Saved')).toBeDisabled();
  await page.reload();
  await tab(player, 'Review').click();
  await expect(page.getByRole('slider')).toBeVisible();
  await player.open('/games');
  await expect(page.locator('.tile')).toHaveCount(1);
});

test('the verdict is the fault that explains the result, which need not be the largest', () => {
  // White blunders, Black throws the win away, and White errs again for good.
  const standings = [0.5, 0.05, 0.45, 0.2, 0.1].map(points => ({ white_points: points }));
  const review = { standings, findings: [0, 1, 2].map(ply => ({ ply, mark: 'blunder' })) };
  const line = standings.map((_, ply) => ({ frame: { played: { side: ply % 2 ? 'white' : 'black' } } }));
  const verdicts = ['0-1', '1/2-1/2', '1-0', '*'].map(result =>
    decisive(review, faultsOf(review, line), result),
  );
  expect(verdicts.map(({ title, fault }) => [title, fault.finding.ply])).toEqual([
    ['Where White lost the game', 2],
    ['Where Black let the win go', 1],
    ['The costliest turn', 0],
    ['The costliest turn', 0],
  ]);
});

test('the engine shows lines that differ in their move, ranks the pushes and finds the threat', async ({
  player,
}) => {
  await player.open(link({ fen: QUEEN_HANGS }));
  const firstTurns = engine(player).locator('.standing + .turn');
  await expect(firstTurns).toHaveText([/Rxd5\/h6/, /\w/, /\w/]);
  expect(new Set((await firstTurns.allTextContents()).map(turn => turn.split('/')[0])).size).toBe(3);
  await expect(player.page.getByRole('meter')).toHaveAttribute('aria-valuenow', /^([6-9]\d|100)$/);

  await player.move('d1d5');
  await expect(firstTurns).toHaveText([/Rxd5\/h6/, /Rxd5\/f3/]);
  await firstTurns.first().click();
  await expect(turns(player)).toHaveText(['Rxd5/h6']);

  await paste(player, '7R/8/8/8/8/1K6/8/k7 b');
  await expect(player.board).toHaveAttribute('data-fen', /^7R/);
  await player.button('Show the threat').click();
  await expect(firstTurns).toHaveText([/Rh1#/]);
  // Axe misreads lines that change under it, and a proved mate ends the search.
  await expect(engine(player)).not.toHaveClass(/working/);
  await player.expectAccessible();
});

test('moving on, or leaving the page, stops the search', async ({ player, page }) => {
  const searches = await player.countSearches();
  const line = 'a3/a6 b6/b3 c3/c6 d6/d3 e3/e6 f6/f3 g3/g6 h6/h3 Ne2/a5 Ne7/a4';
  await player.open(link({ turns: line }));
  // The server refuses an address its ninth search, so each of these needs the others to have stopped.
  for (let step = 0; step < 10; step++) {
    await expect(engine(player).locator('.standing')).toHaveCount(3);
    await player.button('Previous turn').click();
  }
  await expect(engine(player).locator('.standing')).toHaveCount(3);
  expect(await searches()).toBe(1);
  await page.getByRole('link', { name: 'Learn' }).click();
  await expect.poll(searches).toBe(0);
});

test('a dropped file lists its games, and a bad one opens up to its fault', async ({ player, page }) => {
  await player.withoutEngine();
  await player.open('/analysis');
  await player.stage('move');
  await page.evaluate(text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'club.pgn'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, '[White "Ada"]\n1. d4/h6 1-0\n\n[White "Bo"]\n1. e4/f6 e5/a5 *\n');
  await player.button(/^Bo – Black/).click();
  await expect(page.locator('.fault')).toContainText("club.pgn: Line 5: Black's move 1 (e5/a5)");
  await player.expectAccessible();
  await player.button('Open it up to there').click();
  await expect(turns(player)).toHaveText(['e4/f6']);

  await paste(player, '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6');
  await expect(page.locator('.fault')).toContainText('orthodox chess');
  await page.reload();
  await player.button('Open').click();
  await expect(page.getByLabel('Record or FEN')).toHaveValue(/^1\. e4 e5/);
});

test('the editor says why a position is not legal, and a link carries it to someone else', async ({
  player,
  page,
  visit,
}) => {
  const legality = page.getByRole('status', { name: 'Legality' });
  await player.withoutEngine();
  await player.open('/analysis/editor');
  await expect(legality).toHaveText('The position is legal.');
  await page.getByLabel('FEN').fill('4X3/88K/8/8/8/8/8/8');
  await expect(legality).toContainText("'X' on rank 8 is not a piece");
  await player.button('Clear').click();
  await expect(legality).toHaveText('White needs one king, but has 0.');
  for (const [piece, square] of [
    ['White king', 'e1'],
    ['Black king', 'e8'],
    ['White rook', 'e4'],
  ]) {
    await player.button(piece).click();
    await player.press(square);
    await expect(player.square(square)).toHaveAccessibleName(new RegExp(piece, 'i'));
  }
  await expect(legality).toContainText("Black's king is in check with White to move");
  await expect(player.button('Play')).toBeDisabled();
  await player.expectAccessible();
  await page.reload();
  await page.getByRole('radio', { name: 'Black' }).check();
  await player.carry('e4', 'e5');
  await expect(page.getByLabel('FEN')).toHaveValue('4k3/8/8/4R3/8/8/8/4K3 b - - 0 1');
  await player.button('Black pawn').hover();
  await page.mouse.down();
  const { x, y } = await player.square('a7').boundingBox();
  await page.mouse.move(x + 20, y + 20, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByLabel('FEN')).toHaveValue(/^4k3\/p7/);
  player.input = 'drag';
  await player.carry('a7', 'a6');
  await expect(page.getByLabel('FEN')).toHaveValue(/^4k3\/8\/p7/);
  await player.button('Remove pieces').click();
  await player.press('a6');
  await expect(page.getByLabel('FEN')).toHaveValue(/^4k3\/8\/8/);
  await player.button('Analyse').click();
  await player.play('e8d7');

  await player.button('Export').click();
  await page.getByRole('radio', { name: 'Diagram' }).check();
  await expect(page.getByAltText('Diagram')).toHaveJSProperty('naturalWidth', 528);
  expect(await player.downloaded(page.getByText('Download SVG'))).toMatch(/^<svg [^]*<\/svg>\s*$/);
  const [png] = await Promise.all([page.waitForEvent('download'), player.button('Download PNG').click()]);
  const picture = readFileSync(await png.path());
  expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16), picture.length > 20_000]).toEqual([
    'PNG',
    1056,
    true,
  ]);
  await page.getByRole('radio', { name: 'Bulletin' }).check();
  const [html] = await Promise.all([
    page.waitForEvent('download'),
    player.button('Download the bulletin').click(),
  ]);
  expect(readFileSync(await html.path(), 'utf8')).toMatch(/<figure>.*Black to move.*1…♔d7/s);
  await page.getByRole('radio', { name: 'Link' }).check();
  const friend = await visit();
  await friend.page.goto(await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue());
  await expect(friend.board).toHaveAttribute('data-fen', '8/3k4/8/4R3/8/8/8/4K3 w - - 1 2');
});

test(
  'a correspondence player has the board without the engine, and keeps their notes as the game goes on',
  SERVER_ONLY,
  async ({ player, page, visit }) => {
    const id = await player.newGame({ opponent: 'friend', color: 'white', clock: { days: 3 } });
    const guest = await visit();
    await guest.open(`/game/${id}`);
    await guest.button('Join the game').click();
    await player.play('e2e4,f7f6');
    await player.open(`/analysis?game=${id}`);
    await expect(engine(player)).toContainText('The engine is off until this game ends');
    await player.play('g8h6,a2a3');
    await expect(player.button('Review the game')).toHaveCount(0);

    await guest.play('e7e5,h2h3');
    await expect(turns(player)).toHaveText(['e4/f6', 'e5/h3', '1… Nh6/a3']);
    await expect(page.locator('.tree [aria-current]')).toHaveText('1… Nh6/a3');

    // The game also goes on while the board is closed.
    await player.open(`/game/${id}`);
    await player.play('d2d3,a7a6');
    await player.open(`/analysis?game=${id}`);
    await expect(turns(player)).toHaveText(['e4/f6', 'e5/h3', '1… Nh6/a3', 'd3/a6']);

    await guest.resign();
    await expect(engine(player).locator('.standing')).toHaveCount(3);
    await expect(page.locator('.tree .result')).toHaveText('1–0');
  },
);

test('work outlives any number of other analyses, and the record that it was made on', async ({
  player,
  page,
}) => {
  await player.withoutEngine();
  await player.open(link({ turns: 'e4/f6' }));
  await player.button('Save').click();
  await expect(page).toHaveURL(/game=/);
  await player.play('g8h6,a2a3');
  const address = page.url();

  await player.open('/learn');
  await page.evaluate(() => {
    const draft = { sketch: { tags: [], nodes: [{}] }, path: [], changed: true, time: Date.now() };
    for (let id = 0; id < 150; id++)
      localStorage.setItem(`avalanche.study.board.${id}`, JSON.stringify(draft));
  });
  await player.open(link({ variant: 'balanced' }));
  await player.stage('move');
  player.expectRefusal(404);
  await player.changeRecord(address, null);
  await page.goto(address);
  await expect(turns(player)).toHaveText(['e4/f6', 'Nh6/a3']);
  await expect(player.button('Save')).toBeEnabled();
});

test('the tree takes few tab stops, and shows the words before a line once it is promoted', async ({
  player,
  page,
}) => {
  await player.open('/analysis');
  await paste(player, '1. e4/f6 ({Or else} 1. d4/h6 d5/a3) Nh6/a3 2. d3/a6');
  await expect(page.locator('.tree .turn[tabindex="0"]')).toHaveText(['e4/f6', '1. d4/h6']);
  // The keys work on while a switch has the focus.
  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('v');
  await player.button('Promote').click();
  await expect(turns(player).first()).toHaveText('d4/h6');
  await expect(page.getByText('Or else')).toBeVisible();
});

test('My games imports, searches, edits, exports and deletes', async ({ player, page }) => {
  const titles = page.locator('.tile > div > a');
  const file = `[White "Zoë"] [Black "Bo"]\n1. e4/f6 1-0\n\n[White "Cy"]\n1. e4/f5 *\n
[White "Di"] [Black "Bo"] [Variant "Balanced Avalanche"]\n1. e4 Nh6/a3 0-1\n`;
  await player.open('/games');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'club.pgn', mimeType: 'text/plain', buffer: Buffer.from(file, 'latin1') });
  await expect(page.locator('.findings-note')).toContainText(/2 games imported.*Game 2, line 5/);
  await expect(titles).toHaveCount(2);
  await player.expectAccessible();

  await page.getByLabel('Player').fill('zoë');
  await expect(titles).toHaveText(['Zoë – Bo']);
  await page.getByLabel('Variant').selectOption('balanced');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'No game matches' })).toBeVisible();
  await page.getByRole('link', { name: 'Show all games' }).click();
  await page.getByLabel('Result').selectOption('0-1');
  await expect(titles).toHaveText(['Di – Bo']);

  await player.button('Edit tags').click();
  await page.getByRole('textbox', { name: 'White' }).fill('Di "Ice" <i>');
  await page.reload();
  await player.button('Edit tags').click();
  await player.button('Add a tag').click();
  await player.expectAccessible();
  await player.button('Save tags').click();
  await expect(titles).toHaveText(['Di "Ice" <i> – Bo']);

  const [all] = await Promise.all([page.waitForEvent('download'), player.button('Export all').click()]);
  expect(
    readFileSync(await all.path(), 'utf8')
      .match(/^\[White .*/gm)
      .sort(),
  ).toEqual(['[White "Di \\"Ice\\" <i>"]', '[White "Zoë"]']);

  await player.button('Delete').click();
  await player.button('Delete the game').click();
  await expect(titles).toHaveCount(0);
  await page.getByLabel('Result').selectOption('');
  await titles.click();
  await expect(turns(player)).toHaveText(['e4/f6']);
});
