import { expect, test } from './support/fixtures';

/** What the first release keeps in the browser. Every later one must read it, so it never changes. */
const RELEASED = {
  settings: {
    theme: 'dark',
    board: 'larch',
    coordinates: true,
    animation: false,
    sound: false,
    warnings: true,
    premoves: true,
    notifications: false,
    name: 'Ada',
  },
  'new-game': {
    opponent: 'engine',
    level: 5,
    color: 'black',
    variant: 'balanced',
    enPassant: true,
    clock: 'none',
    minutes: 10,
    increment: 5,
    days: 3,
  },
  lessons: { push: true, choice: false },
  engine: { on: false, lines: 2, arrows: true },
  toolbox: { open: 'Solve' },
  solve: { moves: 3, explain: true },
  'record-text': { text: '1. e4/f5' },
  'unsaved-tags': {
    subject: 'avalanche.study.board.old',
    tags: ['White', 'Black', 'Event', 'Site', 'Date', 'Round'].map(name => [name, `New ${name}`]),
    result: '',
  },
  'study.board.old': {
    sketch: {
      variant: 'standard',
      fen: '4k3/7p/8/3q4/5p2/8/4K3/3R4 w - - 0 1',
      tags: [['White', 'Ada']],
      result: '*',
      nodes: [
        {},
        { parent: 0, turn: 'd1d5,f4f3', comment: 'Oh no.', nags: [4] },
        { parent: 0, turn: 'd1d5,h7h6', introduction: 'Or' },
      ],
    },
    path: ['d1d5,h7h6'],
    flipped: true,
    review: {
      turns: ['d1d5,f4f3'],
      standings: [
        { score: '+5.00', white_points: 0.9 },
        { score: null, white_points: 0 },
      ],
      accuracy: { white: 5, black: null },
      findings: [{ ply: 0, mark: 'blunder', blame: 'push', advice: 'Push h6', answers: ['d1d5,h7h6'] }],
    },
    changed: true,
    notices: ['a tag was dropped'],
    time: 1798169830999,
  },
};
const DRAFT = RELEASED['study.board.old'];

/** A string is kept as it is, and anything else as JSON. */
async function keep({ page }, records) {
  await page.evaluate(records => {
    for (const [name, record] of Object.entries(records))
      localStorage.setItem(`avalanche.${name}`, typeof record === 'string' ? record : JSON.stringify(record));
  }, records);
}

test('what the first release kept is read, whatever fields have been added to it', async ({
  player,
  page,
}) => {
  await player.open('/learn');
  await keep(
    player,
    Object.fromEntries(Object.entries(RELEASED).map(([name, record]) => [name, { ...record, unknown: [1] }])),
  );
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-board', 'larch');
  await expect(page.getByText('Done')).toHaveCount(1);
  await player.open('/');
  await expect(page.getByRole('radio', { name: '5' })).toBeChecked();
  await expect(page.getByLabel('Variant')).toHaveValue('balanced');

  await player.open('/analysis');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ada – Black');
  await expect(page.locator('.tree')).toContainText(/Rxd5.f3\?\?Oh no\. Or 1\. Rxd5.h6/);
  await expect(page.locator('.tree [aria-current]')).toHaveText('1. Rxd5/h6');
  await expect(page.locator('.board')).toHaveAttribute('data-orientation', 'black');
  await expect(player.button(/^Where White lost the game.*Push h6/)).toBeVisible();
  await expect(page.getByText('A tag was dropped.')).toBeVisible();
  await expect(page.getByRole('switch', { name: 'Engine' })).not.toBeChecked();
  await expect(page.getByLabel('The most moves')).toHaveValue('3');
  await player.button('Edit tags').click();
  await expect(page.getByRole('textbox', { name: 'Event' })).toHaveValue('New Event');
  await player.button('Cancel').click();
  await player.button('Open').click();
  await expect(page.getByLabel('Record or FEN')).toHaveValue('1. e4/f5');
});

test('settings last, and damaged ones give way to the defaults', async ({ player, page }) => {
  await player.open('/settings');
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await keep(player, {
    settings: { theme: 'mauve', board: 'larch', name: 7 },
    'new-game': '{"level": ',
    lessons: 'null',
  });
  await player.open('/');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await expect(page.locator('html')).toHaveAttribute('data-board', 'larch');
  await player.button('Play the engine').click();
  await expect(page).toHaveURL(/\/game\//);
});

test('an analysis keeps its turns whatever else of it is missing or damaged', async ({ player, page }) => {
  const sketch = { fen: DRAFT.sketch.fen, nodes: DRAFT.sketch.nodes };
  await player.open('/learn');
  await keep(player, {
    engine: RELEASED.engine,
    'unsaved-tags': { subject: 'avalanche.study.board.damaged' },
    'study.board.bare': { sketch, changed: true },
    'study.board.damaged': {
      ...DRAFT,
      path: 'd1d5',
      notices: [7],
      review: { ...DRAFT.review, findings: undefined },
    },
    'study.board.lost': { sketch: {}, changed: true },
  });
  for (const board of ['bare', 'damaged']) {
    await player.open(`/analysis?board=${board}`);
    await expect(page.locator('.tree .turn')).toHaveCount(2);
    await expect(player.button('Review the game')).toBeVisible();
  }
  await player.button('Edit tags').click();
  await expect(page.getByRole('textbox', { name: 'White' })).toHaveValue('Ada');
  await player.button('Cancel').click();
  await player.button('Open').click();
  await expect(page.getByRole('dialog').getByRole('link')).toHaveText([/^Analysis2 turns/]);
});
