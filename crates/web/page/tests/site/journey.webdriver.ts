// Playwright drives only its own builds of these browsers, so the real ones are driven by WebDriver.
// scripts/try-browsers runs it.
import { writeFileSync } from 'node:fs';
import { Builder, By, until } from 'selenium-webdriver';
import { Options } from 'selenium-webdriver/firefox.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { expect, test as base } from '@playwright/test';
import { FileHost } from '../support/file-host';
import { puzzleOf } from '../support/puzzles';

const BROWSERS = {
  Firefox: ['geckodriver', new Options().addArguments('-headless')],
  WebKit: ['WebKitWebDriver', { browserName: 'MiniBrowser' }],
};

/** As much of a `Player` as one journey needs. */
class Visitor {
  constructor(driver, host) {
    Object.assign(this, { driver, host });
  }

  open(path) {
    return this.driver.get(`${this.host.url}#${path}`);
  }

  /** WebDriver's own reload goes past the service worker in Firefox. */
  async reload() {
    const page = await this.driver.findElement(By.css('html'));
    await this.driver.executeScript(() => void setTimeout(() => location.reload()));
    await this.driver.wait(until.stalenessOf(page));
  }

  text(selector) {
    return this.driver.executeScript(css => document.querySelector(css)?.textContent ?? '', selector);
  }

  board(name) {
    return this.driver.executeScript(key => document.querySelector('.turn-board')?.dataset[key], name);
  }

  /** Waits until it takes clicks, and then clicks whatever is at its place, as a mouse does. */
  async click(locator) {
    const isSteady = found => {
      found.scrollIntoView({ block: 'nearest' });
      return !found.closest('[data-fresh]');
    };
    await expect(async () => {
      expect(await this.driver.executeScript(isSteady, await this.driver.findElement(locator))).toBe(true);
    }).toPass({ timeout: 60_000 });
    const origin = await this.driver.findElement(locator);
    await this.driver.actions().move({ origin, duration: 0 }).click().perform();
  }

  press(name) {
    return this.click(By.xpath(`(//a | //button)[normalize-space() = "${name}"]`));
  }

  async play(turn) {
    const [from, to, pawn] = turn.match(/[a-h][1-8]/g).map(name => By.css(`[data-square="${name}"]`));
    await expect.poll(() => this.board('stage')).toBe('move');
    const before = await this.board('fen');
    await this.click(from);
    await this.click(to);
    await expect.poll(() => this.board('stage')).toBe('push');
    await this.click(pawn);
    await expect.poll(() => this.board('fen')).not.toBe(before);
  }
}

for (const [name, [program, capabilities]] of Object.entries(BROWSERS)) {
  const test = base.extend({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async visitor({}, use, info) {
      const [host, service] = [new FileHost(), new DriverService.Builder(program).setLoopback(true).build()];
      await host.start();
      try {
        const driver = await new Builder()
          .usingServer(await service.start())
          .withCapabilities(capabilities)
          .build();
        await use(new Visitor(driver, host));
        writeFileSync(info.outputPath('last.png'), await driver.takeScreenshot(), 'base64');
        await driver.quit();
      } finally {
        await Promise.all([service.kill(), host.kill()]);
      }
    },
  });

  test(`${name}: a whole game, a review, a puzzle, and the engine with no network`, async ({ visitor }) => {
    const { driver, host } = visitor;
    await visitor.open('/');
    await visitor.click(By.xpath('//label[contains(., "One screen")]'));
    await visitor.press('Start the game');
    await expect.poll(() => driver.getCurrentUrl()).toContain('#/game/');
    await visitor.play('e2e4,f7f6');
    await visitor.play('g7g5,a2a3');
    await visitor.reload();
    await visitor.play('d1h5,a7a6');
    await expect.poll(() => visitor.text('.prompt')).toContain('White wins by checkmate');

    await visitor.press('Analyse');
    await expect.poll(() => visitor.text('.tree')).toContain('Qh5');
    await visitor.press('Review the game');
    await expect.poll(() => visitor.text('main')).toMatch(/Where Black lost the game.*g5/);

    const { id, key } = puzzleOf(1, 'push-mate');
    await visitor.open(`/puzzles/${id}`);
    await visitor.play(key);
    await expect.poll(() => visitor.text('[aria-label=Puzzle]')).toContain('Solved');

    await expect
      .poll(() => driver.executeScript(() => Boolean(navigator.serviceWorker.controller)))
      .toBe(true);
    await host.kill();
    await visitor.open('/');
    await visitor.reload();
    await visitor.click(By.xpath('//label[contains(., "Engine")]'));
    await visitor.press('Play the engine');
    await expect.poll(() => driver.getCurrentUrl()).toContain('#/game/');
    await visitor.play('a2a3,a7a6');
    await expect.poll(() => visitor.board('fen')).toMatch(/ w .* 2$/);
  });
}
