import { endOf, pathTo, promoted, sketchOf, treeOf, withLine, without } from '../src/study/model/tree';
import { exported, link, openRecord, turns } from './support/analysis';
import { expect, test } from './support/fixtures';

const RESIGNED = '1. e4/f6 ({Or else} 1. d4/h6 d5/a3) Nh6/a3 2. d3/a6 1-0';

const result = ({ page }) => page.locator('.tree .result');
const turn = (player, hasText) => turns(player).filter({ hasText });

async function save(player) {
  await player.button(/^Save( a copy)?$/).click();
  await expect(player.button('Saved')).toBeDisabled();
}

test('a saved analysis is the one that is taken up again, and saving it again makes no duplicate', async ({
  player,
  page,
}) => {
  await openRecord(player, '1. e4/f6');
  const draft = page.url();
  await turns(player).click();
  await player.play('g8h6,a2a3');
  await save(player);
  const record = page.url();
  await player.play('d2d3,a7a6');
  await player.goTo('Learn');
  await player.goTo('Analysis');
  await expect(page).toHaveURL(record);
  await expect(turns(player)).toHaveText(['e4/f6', 'Nh6/a3', 'd3/a6']);
  await save(player);

  await page.goto(draft);
  await expect(page).toHaveURL(record);
  await player.button('Open').click();
  await expect(page.getByRole('dialog').getByRole('link')).toHaveCount(0);
  await player.open('/games');
  await expect(page.locator('.tile')).toHaveCount(1);

  // A record that has gone is passed over.
  player.expectRefusal(404);
  await player.changeRecord(record, null);
  await player.goTo('Analysis');
  await player.stage('move');
  await expect(turns(player)).toHaveCount(0);
});

test('the copy of a played game is taken up again, and the game keeps its notes', async ({
  player,
  page,
}) => {
  await player.withoutEngine();
  const id = await player.newGame();
  await player.open(`/analysis?game=${id}`);
  await player.play('e2e4,f7f6');
  // The game's draft and its copy's are written at once, so the clock cannot be what orders them.
  await page.evaluate(now => void (Date.now = () => now--), Date.now());
  await save(player);
  await expect(page).not.toHaveURL(new RegExp(id));
  const copy = page.url();
  await player.goTo('Learn');
  await player.goTo('Analysis');
  await expect(page).toHaveURL(copy);
  await player.button('Open').click();
  await page.getByRole('dialog').getByRole('link').click();
  await expect(player.button('Save a copy')).toBeEnabled();
  await expect(turns(player)).toHaveText(['e4/f6']);
});

test('Revert goes back to the saved version, after a reload too', async ({ player, page }) => {
  await openRecord(player, RESIGNED);
  await save(player);
  await expect(player.button('Revert')).toBeDisabled();
  await turn(player, 'Nh6').click();
  await player.button('Delete').click();
  await page.reload();
  await expect(turns(player)).toHaveCount(3);
  await turn(player, 'd5').click();
  await player.button('Delete').click();
  await player.button('Revert').click();
  await player.button('Cancel').click();
  await expect(turns(player)).toHaveCount(2);
  await player.button('Revert').click();
  await player.button('Discard them').click();
  await expect(turns(player)).toHaveCount(5);
  await expect(page.locator('.tree [aria-current]')).toHaveText('1. d4/h6');
  await expect(player.button('Restore')).toHaveCount(0);
  await page.reload();
  await expect(result(player)).toHaveText('1–0');
  await expect(player.button('Saved')).toBeDisabled();
});

test('a promoted variation has no result, and the game’s stays with its own line', async ({
  player,
  page,
}) => {
  await openRecord(player, RESIGNED);
  await turn(player, 'd4').click();
  await player.button('Promote').click();
  await expect(result(player)).toHaveCount(0);
  await expect(page.locator('.toast')).toContainText('1–0 was the result after 2. d3/a6');
  await save(player);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.locator('.variation')).toContainText('d3/a6 The game ended here: 1–0.');
  expect(await exported(player)).toMatch(/Result "\*".* 2\. d3\/a6 \{\[%result 1-0\]\}\) 1\.\.\. d5\/a3 \*/);

  await turn(player, 'e4').click();
  await player.button('Promote').click();
  await expect(result(player)).toHaveText('1–0');
  expect(await exported(player)).toMatch(/Result "1-0".* 2\. d3\/a6 1-0/);
});

test('a main line that is cut short or played on has no result, until it is given one', async ({
  player,
  page,
}) => {
  await openRecord(player, RESIGNED);
  await turn(player, 'd3').click();
  await player.button('Delete').click();
  await expect(result(player)).toHaveCount(0);
  await player.button('Restore').click();
  await expect(result(player)).toHaveText('1–0');

  await player.play('e7e6,h2h3');
  await expect(result(player)).toHaveCount(0);
  await expect(page.locator('.tree')).toContainText('d3/a6The game ended here: 1–0.');
  await player.button('Edit tags').click();
  await page.getByLabel('Result').selectOption('0-1');
  await player.button('Save tags').click();
  await expect(result(player)).toHaveText('0–1');
  expect(await exported(player)).toMatch(/2\. d3\/a6 e6\/h3 0-1/);
});

test('a mate’s result goes with the mate', async ({ player }) => {
  await player.withoutEngine();
  await player.open(link({ fen: '7R/8/8/8/8/1K6/8/k7 w', turns: 'Rh2 Kb1 Rh1#' }));
  await player.button('Save').click();
  await expect(player.page).toHaveURL(/game=/);
  await expect(result(player)).toContainText('1–0');
  await player.button('Delete').click();
  await expect(result(player)).toHaveCount(0);
  expect(await exported(player)).toMatch(/Result "\*".* 1\. Rh2 Kb1 \*/);
});

test('notes that run past a game’s end do not take its result', async ({ player, page }) => {
  await openRecord(player, '1. e4/f6');
  await save(player);
  await turns(player).click();
  await player.play('g8h6,a2a3');
  await player.changeRecord(page.url(), '1. e4/f6 1-0');
  await page.reload();
  await expect(page.locator('.tree')).toHaveText(/e4\/f6The game ended here: 1–0\. 1…Nh6\/a3$/);
});

test('whatever is edited, a result is written once, for the turn that it belongs to', () => {
  let seed = 1;
  const pick = list => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const reached = turn => ({ frame: { played: { turn } }, ending: null });
  const nodes = [null, 0, 1].map(parent => ({ parent, reached: reached('a'), comment: '', nags: [] }));
  for (let game = 0; game < 100; game++) {
    let tree = treeOf({ tags: [], result: '0-1', nodes });
    for (let edit = 0; edit < 8; edit++) {
      const isHeld = ({ id }) =>
        pathTo(tree, id).every(({ id, parent }) => tree.nodes[parent]?.children.includes(id) ?? true);
      const node = pick(tree.nodes.filter(isHeld));
      const played = withLine(tree, node.id, [reached(pick(['a', 'b', 'c']))]).tree;
      tree = pick([played, played, promoted(tree, node.id), without(tree, node)]);
      const sketch = sketchOf(tree);
      const isMain = endOf(tree).id === 2;
      expect([sketch.result, sketch.nodes.flatMap(({ comment }) => comment ?? [])]).toEqual([
        isMain ? '0-1' : '*',
        !isMain && isHeld(tree.nodes[2]) ? ['[%result 0-1]'] : [],
      ]);
    }
  }
});

test('a comment keeps its line breaks through a reload and Save', async ({ player, page }) => {
  const text = 'Two plans:\nthe knight,\n\nor the queen.';
  await openRecord(player, '1. e4/f6 {[%eval 0.3]}');
  await turns(player).click();
  await player.button('Comment').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill(text);
  const shown = async () => (await page.locator('.tree .comment').innerText()).trim();
  expect(await shown()).toBe(text);
  await page.reload();
  expect(await shown()).toBe(text);
  await save(player);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  expect(await shown()).toBe(text);
});

test('the comment before a variation is edited, removed and written', async ({ player }) => {
  const before = player.page.getByRole('textbox', { name: 'Before the turn' });
  await openRecord(player, RESIGNED);
  await turn(player, 'd4').click();
  await player.button('Comment').click();
  await expect(before).toHaveValue('Or else');
  await before.fill('');
  expect(await exported(player)).toContain('(1. d4/h6');
  await player.page.reload();
  await player.button('Comment').click();
  await before.fill('Safer is');
  await player.expectAccessible();
  expect(await exported(player)).toContain('({Safer is} 1. d4/h6');
  await turn(player, 'd5').click();
  await expect(before).toHaveCount(0);
});

test('a proof outlives a change of tab, Save and a visit to another screen', async ({ player }) => {
  const verdict = player.page.getByRole('status', { name: 'Proof' });
  await player.withoutEngine();
  await player.open(link({ fen: '7k/8/5K2/8/8/8/1PP5/R7 w' }));
  await player.button('Solve').click();
  await player.button('Prove').click();
  await expect(player.page.getByText('2 defences to Kg6')).toBeVisible();
  await player.button('Endings').click();
  await player.button('Solve').click();
  await expect(verdict).toContainText('White wins in 2');
  await save(player);
  await player.goTo('Learn');
  await player.goTo('Analysis');
  await expect(verdict).toContainText('White wins in 2');
  await player.page.getByRole('link', { name: 'New' }).click();
  await expect(verdict).toContainText('Finds every turn');
});
