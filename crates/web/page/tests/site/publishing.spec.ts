import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { siteFolder } from '../support/file-host';
import { expect, IPHONE, test } from '../support/fixtures';
import { makeTables } from '../support/server';

/** The last step of scripts/site, with the modules that lie beside the site under test. */
function publish(folder, ...options) {
  const args = ['bundle-site.js', folder, '--built', dirname(siteFolder()), ...options];
  return spawnSync('node', args, { cwd: dirname(test.info().config.configFile), encoding: 'utf8' });
}

test('a site knows its address and its club, and no button hides the one that starts a game', async ({
  visit,
  host,
}) => {
  host.folder = test.info().outputPath('public');
  const { stderr } = publish(host.folder, '--url', 'https://example.org/a', '--club', 'https://club.example');
  expect(stderr).toBe('');
  const player = await visit(IPHONE);
  const { page } = player;
  await player.open('/');
  await expect(page.locator('meta[property="og:image"]')).toHaveAttribute(
    'content',
    'https://example.org/a/preview.png',
  );
  await expect(page.getByRole('link', { name: 'Play live at the club' })).toHaveAttribute(
    'href',
    'https://club.example/',
  );
  await page.getByRole('radio', { name: 'Friend' }).check();
  const boxes = await page
    .locator('.new-game > .button')
    .evaluateAll(buttons => buttons.map(button => button.getBoundingClientRect().toJSON()));
  expect(boxes).toHaveLength(3);
  for (const [index, { top }] of boxes.slice(1).entries()) expect(top).toBeGreaterThan(boxes[index].bottom);
});

test('a site is not written among other files, or with a club that is no web address', () => {
  const folder = test.info().outputPath('documents');
  expect(publish(folder, '--club', 'javascript:alert(1)')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--club must be an address'),
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'index.html'), 'Mine');
  expect(publish(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining('holds other files') });
  expect(readdirSync(folder)).toEqual(['index.html']);
});

test('a site takes no damaged endgame table', () => {
  const [folder, tables] = ['public', 'tables'].map(name => test.info().outputPath(name));
  expect(publish(folder, '--endings', tables).stderr).toContain('holds no tables');
  truncateSync(join(makeTables(tables), 'KRvK.dtm'), 100);
  expect(publish(folder, '--endings', tables)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('KRvK.dtm is truncated'),
  });
});
