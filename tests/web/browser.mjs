// Drives Chromium and Firefox with real clicks, touches and keys, at a laptop's size and a phone's.
// Screenshots are left in the build's tests/web/screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const puppeteer = createRequire(import.meta.url)("puppeteer-core"); // require() obeys NODE_PATH

export const { TSUME_BUILD: BUILD, TSUME_SOURCE: SOURCE } = process.env;
export const FOLDER = mkdtempSync(join(tmpdir(), "tsume-test-"));
const SCREENSHOTS = join(BUILD, "tests/web/screenshots");
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000; // only ends a hang

const SIZES = { laptop: { width: 1366, height: 650 }, phone: { width: 390, height: 700 } };
const BROWSERS = {
  chromium: {
    browser: "chrome",
    program: process.env.CHROMIUM ?? "chromium",
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update"].concat(
      process.getuid() === 0 ? "--no-sandbox" : [], // where it will not start otherwise
    ),
    downloadBehavior: { policy: "allow", downloadPath: FOLDER },
  },
  firefox: {
    browser: "firefox",
    program: process.env.FIREFOX ?? "firefox-esr",
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": FOLDER,
      "browser.download.alwaysOpenPanel": false,
      "browser.newtabpage.enabled": false,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  },
};
const CHOSEN = (process.env.BROWSERS ?? Object.keys(BROWSERS).join(" ")).split(" ");

export function tsume(words, input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26 };
  const { status, stdout, stderr } = spawnSync(join(BUILD, "tsume"), words.map(String), options);
  assert.notEqual(status, 2, stderr);
  return stdout;
}

export function write(name, content) {
  writeFileSync(join(FOLDER, name), content);
  return join(FOLDER, name);
}

const launched = {};

function launch(name) {
  const { program, ...options } = BROWSERS[name];
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  const started = puppeteer.launch({ executablePath, timeout: PATIENCE, ...options });
  return started.then(async (browser) => {
    const tab = { browser, page: await browser.newPage(), faults: [] };
    tab.page.setDefaultTimeout(PATIENCE);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    return tab;
  });
}

after(async () => {
  for (const tab of Object.values(launched)) await (await tab).browser.close();
  rmSync(FOLDER, { recursive: true });
});

/** Someone at a browser: with a mouse on the laptop, and a finger on the phone. */
class Visitor {
  constructor(page, browser, size) {
    Object.assign(this, { page, browser, size });
  }

  async centre(selector) {
    return this.page.$eval(selector, (element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    });
  }

  async tap(...selectors) {
    for (const selector of selectors) {
      const point = await this.centre(selector);
      if (this.size === "phone") await this.page.touchscreen.tap(...point);
      else await this.page.mouse.click(...point);
      await this.settle();
    }
  }

  async drag(from, to) {
    await this.centre(to); // any scrolling is done before either point is taken
    const [start, end] = [await this.centre(from), await this.centre(to)];
    const middle = start.map((value, axis) => Math.round((value + end[axis]) / 2));
    const { mouse, touchscreen } = this.page;
    if (this.size === "phone") {
      await touchscreen.touchStart(...start);
      for (const point of [middle, end]) await touchscreen.touchMove(...point);
      await touchscreen.touchEnd();
    } else {
      await mouse.move(...start);
      await mouse.down();
      for (const point of [middle, end]) await mouse.move(...point);
      await mouse.up();
    }
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  settle() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    );
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  /** Of the elements that are displayed. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all
        .filter((one) => one.checkVisibility({ visibilityProperty: true }))
        .map((one) => one.textContent),
    );
  }

  /** Waits until the element's text matches. */
  async sees(selector, pattern) {
    const matches = (where, source) =>
      new RegExp(source).test(document.querySelector(where)?.innerText ?? "");
    await this.page
      .waitForFunction(matches, { timeout: PATIENCE }, selector, pattern.source)
      .catch(async () => assert.match(await this.text(selector), pattern));
  }

  /** The board and the hands that are shown, as in SFEN. */
  position() {
    return this.page.$eval(".board", (board) => {
      const ranks = [...board.querySelectorAll("[role=row]")].map((row) =>
        [...row.querySelectorAll("button")].map((square) => square.dataset.piece || ".").join(""),
      );
      const held = [...board.querySelectorAll(".hand button:has(small):not([hidden])")].map(
        (button) => [button.dataset.place, button.querySelector("small").textContent],
      );
      const side = (isSente) =>
        held.filter(([piece]) => piece < "a" === isSente).map(([piece, count]) => count + piece);
      const hands = [...side(true), ...side(false)].join("") || "-";
      return `${ranks.join("/").replace(/\.+/g, (empty) => empty.length)} ${hands}`;
    });
  }

  async assertInSight(...selectors) {
    for (const selector of selectors) {
      const box = await this.page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());
      const { width, height } = SIZES[this.size];
      const fits = box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
      assert.ok(fits && box.height > 0, `${selector} is at ${JSON.stringify(box)}`);
    }
  }

  async screenshot(name) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.evaluate(() => document.getAnimations().forEach((one) => one.cancel()));
    await this.page.screenshot({ path: `${SCREENSHOTS}/${name}-${this.browser}-${this.size}.png` });
    const overflow = await this.page.evaluate(() => document.body.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, "the page is wider than the window");
  }
}

/** A square such as 52, or a piece in hand such as "G". */
export function place(name, files = 9) {
  const square = ((name % 10) - 1) * files + files - Math.floor(name / 10);
  return `button[data-place="${typeof name === "number" ? square : name}"]`;
}

/** The board and the hands of an SFEN, to compare with Visitor.position(). */
export function boardAndHands(sfen) {
  const [board, , hands] = sfen.trim().split(" ");
  return `${board} ${hands}`;
}

function visitAt(sizes, title, body) {
  for (const browser of CHOSEN)
    for (const size of sizes)
      test(`${title} (${browser}, ${size})`, async () => {
        const { page, faults } = await (launched[browser] ??= launch(browser));
        const hasTouch = browser === "chromium" && size === "phone";
        await page.setViewport({ ...SIZES[size], ...(browser === "chromium" && { hasTouch }) });
        try {
          await body(new Visitor(page, browser, size));
        } finally {
          assert.deepEqual(faults.splice(0), []);
        }
      });
}

export const everywhere = (title, body) => visitAt(Object.keys(SIZES), title, body);
export const onLaptop = (title, body) => visitAt(["laptop"], title, body);
