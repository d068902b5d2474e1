import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env.CHROMIUM_BIN ??
    NAMES.flatMap(name => folders.map(folder => join(folder, name))).find(existsSync);
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM_BIN to its path.');
  return path;
}
