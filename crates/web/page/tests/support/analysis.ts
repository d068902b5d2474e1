import { readFileSync } from 'node:fs';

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
  const [file] = await Promise.all([player.page.waitForEvent('download'), player.button('Download').click()]);
  await player.button('Close').click();
  return readFileSync(await file.path(), 'utf8').replace(/\s+/g, ' ');
}
