import { link, paste } from './support/analysis';
import { expect, IPHONE, test } from './support/fixtures';

const QUEEN = 'k7/8/2K5/8/8/8/8/2Q5 w';
const FILE = `<b>Zoë</b> & Bo, 2027
White Kb6 Rh1 Black Kb8
h#1
b) wRh1->g1

White Kc6 Gc1 Black Ka8 #2`;

const verdict = player => player.page.getByRole('status', { name: 'Proof' });
const turn = (player, section, name) =>
  player.page.getByRole('list', { name: section, exact: true }).getByRole('button', { name, exact: true });

async function choose(player, fen, kind, moves) {
  await player.withoutEngine();
  await player.open(link({ fen, tab: 'Solve' }));
  await player.page.getByLabel('Stipulation').selectOption(kind);
  await player.page.getByLabel('The most moves').selectOption(moves);
}

test('a problem’s variations, threats and tries are walked on the board', async ({ player, page }) => {
  await choose(player, QUEEN, '#', '2');
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('Cooked: 3 keys.');
  await expect(page.getByRole('list', { name: 'Solution' })).toContainText('1... Ka7 2. Qa3#, Qa1# (dual)');

  await turn(player, 'Solution', 'Qa1#').first().click();
  await expect(player.prompt).toContainText('Qa1# after a pass');
  await expect(player.board).toHaveAttribute('data-fen', /^k7\/2K5\/8\/8\/8\/8\/8\/Q7 b/);
  await turn(player, 'Solution', 'Qa1#').last().click();
  await expect(player.prompt).toContainText('White wins by checkmate');
  await expect(player.board).toHaveAttribute('data-fen', /^8\/k1K5\/8\/8\/8\/8\/8\/Q7 b/);
  await expect(turn(player, 'Solution', 'Qa1#').last()).toHaveAttribute('aria-current', 'true');

  await page.getByText('Tries', { exact: true }).click();
  await turn(player, 'Tries', /^Kb6/).click();
  await expect(player.board).toHaveAttribute('data-fen', /^k7\/8\/1K6/);
  await player.expectAccessible();
  await player.button(/^Back to this proof/).click();
  await expect(player.board).toHaveAttribute('data-fen', /^k7\/8\/2K5/);

  await page.getByLabel('Solutions intended').selectOption('3');
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('Sound: 3 keys, and a dual in 2 lines.');
});

test('a file of problems opens on a phone, and one is exported with its diagram', async ({ visit }) => {
  const player = await visit(IPHONE);
  const { page } = player;
  await player.withoutEngine();
  await player.open(link({ variant: 'standard' }));
  await paste(player, FILE);
  const list = page.getByRole('dialog', { name: 'Pick a problem' });
  await expect(list).toContainText('Problem 3Line 6: "Gc1" has a grasshopper');
  await player.button(/wRh1->g1/).click();
  await expect(page.getByLabel('Stipulation')).toHaveValue('h#');
  await page.reload();
  await expect(page.getByLabel('The most moves')).toHaveValue('1');
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('Sound');
  await expect(turn(player, 'Solution', 'Rg8#')).toBeInViewport({ ratio: 1 });
  await turn(player, 'Solution', 'Rg8#').click();
  await expect(player.board).toHaveAttribute('data-fen', /^k5R1/);
  await expect(player.board).toBeInViewport({ ratio: 1 });

  await player.button('Export with the diagram').click();
  const picture = await player.downloaded(page.getByRole('link', { name: 'Download SVG' }));
  expect(picture).toContain('>&lt;b&gt;Zoë&lt;/b&gt; &amp; Bo, 2027<');
  expect(picture).toContain('>1. Ka8 Rg8#<');
  await player.expectAccessible();
  await page.getByRole('radio', { name: 'Text' }).check();
  expect(await player.downloaded(/^Download$/)).toMatch(
    /^<b>Zoë<\/b> & Bo, 2027\nb\) wRh1->g1\n1k6\/8\/1K6\/8\/8\/8\/8\/6R1 b - - 0 1\nh#1 \(2\+1\)[^]*\n {2}1\. Ka8 Rg8#\nSound/,
  );
});

test('help play offers to let Black begin, and goes on where a game is drawn', async ({ player, page }) => {
  await choose(player, '1k6/8/1K6/4N3/8/8/8/8 w', 'h=', '1');
  await page.getByRole('link', { name: 'Let Black begin' }).click();
  await expect(verdict(player)).toContainText('Black begins, and helps White to give stalemate.');
  await player.button('Prove').click();
  await turn(player, 'Solution', /^Nd7/).click();
  await expect(player.prompt).toContainText('after a draw');
  await expect(player.board).toHaveAttribute('data-fen', /^k7\/3N4\/1K6/);
});

test('a problem that is stopped is not judged, and the next is solved', async ({ player, page }) => {
  await choose(player, 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w', 's=', '20');
  await player.button('Prove').click();
  await expect(page.getByRole('region', { name: 'Solve' }).getByRole('progressbar')).toBeVisible();
  await player.button('Stop').click();
  await expect(verdict(player)).toContainText('Stopped early. Nothing is proved.');
  await page.getByLabel('The most moves').selectOption('1');
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('No solution.');
});

test('Next follows the solution, Prove means the diagram, and the editor keeps the problem', async ({
  player,
  page,
}) => {
  await player.withoutEngine();
  await player.open(link({ variant: 'standard' }));
  await paste(player, 'Anon\nWhite Kf4 Pc5 Black Kh1 Pe3 h#2 2 solutions');
  await expect(page.getByLabel('Stipulation')).toHaveValue('h#');
  await player.button('Prove').click();
  await turn(player, 'Solution', 'e2/c6').click();
  await expect(player.board).toHaveAttribute('data-fen', /^8\/8\/2P5\/8\/5K2\/8\/4p3/);
  await player.button('Go to the end').click();
  await expect(player.prompt).toContainText('White wins by checkmate');

  await turn(player, 'Solution', 'e2/c6').click();
  await expect(page.locator('.tree [aria-current]')).toHaveText('e2/c6');
  await player.button('Prove from the position on the board').click();
  await expect(verdict(player)).toContainText('No solution. White begins here');
  await page.reload();
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('Too few: one solution, where 2 are intended.');
  await expect(player.board).toHaveAttribute('data-fen', /^8\/8\/8\/2P5/);

  await page.getByRole('link', { name: 'Set up' }).click();
  await page.getByLabel('FEN').fill('8/8/8/2P5/5K2/4p3/7k/8 b');
  await player.button('Analyse').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Problem: h#2');
  await expect(page.getByText('Anon')).toBeVisible();
  await player.button('Prove').click();
  await expect(verdict(player)).toContainText('Cooked: 3 solutions, where 2 are intended.');
});
