export const turns = player => player.page.locator('.tree .turn');
export const link = fields => `/analysis?${new URLSearchParams(fields)}`;
export const tab = (player, name) => player.page.getByRole('tab', { name });

export async function paste(player, text) {
  await player.stage(/move|choice/);
  await player.page.evaluate(text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** Opens a record on a board whose engine is off. */
export async function openRecord(player, text) {
  await player.withoutEngine();
  await player.open(link({ variant: 'standard' }));
  await paste(player, text);
  await turns(player).first().waitFor({ state: 'attached' });
}

/** The PGN that Export gives, on one line. */
export async function exported(player) {
  await player.button('Export').click();
  const pgn = await player.downloaded('Download');
  await player.button('Close').click();
  return pgn.replace(/\s+/g, ' ');
}

/** Opens a stored review that is unsure which of White's two missed mates mattered more. */
export async function openReviewed(player, hash = '') {
  const turns = ['c1c2', 'h2h1', 'c2c1', 'h1c1'];
  const nodes = [{}, ...turns.map((turn, parent) => ({ parent, turn }))];
  const review = {
    turns,
    standings: [1, 0, 1, 0, 0].map(points => ({ score: null, white_points: points })),
    accuracy: { white: 1, black: 26 },
    findings: [0, 2].map(ply => ({ ply, mark: 'blunder', blame: 'move', advice: 'Mate', answers: ['c1c8'] })),
    decisive: { ply: 0, heading: 'The costliest turn', runner_up: 2, result: '*' },
  };
  const draft = { sketch: { fen: 'k7/8/1K6/8/8/8/7r/2Q5 w', nodes }, review, changed: true };
  await player.open('/learn');
  await player.page.evaluate(
    text => localStorage.setItem('avalanche.study.board.a', text),
    JSON.stringify(draft),
  );
  await player.open(`/analysis?board=a${hash}`);
}
