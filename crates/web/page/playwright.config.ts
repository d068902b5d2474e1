import { defineConfig } from '@playwright/test';
import { findChromium } from './tests/support/chromium';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // Nothing waits this long unless it has failed, or the machine is very busy. The engine runs at the
  // lowest priority, so on a busy machine even a trivial search can take a minute.
  timeout: 360_000,
  expect: { timeout: 120_000 },
  projects: [
    { name: 'server', testIgnore: 'site/**' },
    {
      name: 'site',
      use: { backend: 'site' },
      testIgnore: /(club|correspondence|delays|friend|network|streams|tournament)\.spec/,
      grepInvert: /@server/,
    },
    // Each of these has a script of its own.
    { name: 'other-browsers', testMatch: 'site/*.webdriver.ts' },
    { name: 'bench', use: { backend: 'site' }, testMatch: 'site/*.bench.ts' },
  ],
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    // The page then starts with animation off.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
});
