// Chromium, and a visitor who uses the page as a person would.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { keepHumanTempo } from "./tempo.mjs";

const PATIENCE_MS = 45_000;

/** Leads to loopback, but makes a page on plain HTTP no secure context, as on a LAN. */
export const LAN_HOST = "paizhuo.test";

export const DEVICES = {
  portrait: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  landscape: { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1440, height: 900 } },
};

// Playwright's own list, which this one replaces, and the pages behind a window's address bar,
// which would double the cost of each visitor.
const UNWANTED_FEATURES = [
  "AcceptCHFrame,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades",
  "LensOverlay,MediaRouter,OptimizationHints,PaintHolding,RenderDocument,Translate",
  "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
];

export function launch() {
  // The shell is the same engine without the browser around it, and much cheaper to run.
  const executablePath = ["chromium-headless-shell", "chromium", "chromium-browser"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "the browser tests need chromium on PATH");
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server"];
  args.push(`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`);
  args.push(`--disable-features=${UNWANTED_FEATURES}`);
  return chromium.launch({ executablePath, args });
}

export class Visitor {
  /** Script errors, policy violations and requests to other hosts. */
  faults = [];

  /** `player` is one from the API, whom the device then already knows. */
  static async arrive(browser, url, { device = "desktop", player, origins = [], ...options } = {}) {
    const context = await browser.newContext({
      locale: "zh-CN",
      reducedMotion: "reduce",
      ...DEVICES[device],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(keepHumanTempo);
    const visitor = new Visitor(await context.newPage(), url, Boolean(DEVICES[device].hasTouch));
    await visitor.#watch([url, ...origins].map((each) => new URL(each).origin));
    if (player) {
      await context.addInitScript((saved) => {
        const key = `paizhuo:${location.pathname}:player`;
        if (location.host && !localStorage.getItem(key)) localStorage.setItem(key, saved);
      }, JSON.stringify(player));
    }
    return visitor;
  }

  constructor(page, url, touches) {
    Object.assign(this, { page, url, touches });
  }

  async #watch(origins) {
    this.page.on("pageerror", (error) => this.faults.push(error.stack));
    this.page.on("console", (message) => {
      // A refusal or a lost connection is logged too, and is no fault of the page.
      const isNetwork = /^(Failed to load resource|WebSocket connection)/.test(message.text());
      if (message.type() === "error" && !isNetwork) this.faults.push(message.text());
    });
    this.page.on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol !== "data:" && !origins.includes(origin)) this.faults.push(request.url());
    });
    await this.page.addInitScript(() => {
      document.addEventListener("securitypolicyviolation", (event) =>
        console.error(`policy violation: ${event.violatedDirective} ${event.blockedURI}`),
      );
    });
  }

  open(route = "") {
    return this.page.goto(`${this.url}/#/${route}`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Taps or clicks a locator, or the button of that name: a dialog's, if one has it too. */
  async press(target, options) {
    const locator = typeof target === "string" ? this.button(target).last() : target;
    await (this.touches ? locator.tap(options) : locator.click(options));
  }

  /** Presses `target`, and the same spot 180 ms later by the page's time, once `between` is done. */
  async pressTwice(target, between = () => {}) {
    const locator = typeof target === "string" ? this.button(target).last() : target;
    await locator.click({ trial: true });
    const { x, y, width, height } = await locator.boundingBox();
    const spot = [x + width / 2, y + height / 2];
    const tap = () =>
      this.touches ? this.page.touchscreen.tap(...spot) : this.page.mouse.click(...spot);
    await tap();
    await between(spot);
    await this.hurry();
    await tap();
  }

  /** The next tap or key comes 180 ms after the last. */
  hurry() {
    return this.page.evaluate(() => (window.nextTap = { after: 180 }));
  }

  follow(name) {
    return this.press(this.page.getByRole("link", { name, exact: true }).first());
  }

  choose(group, name) {
    const options = this.page.getByRole("group", { name: group, exact: true });
    return this.press(options.getByRole("radio", { name, exact: true }));
  }

  type(label, text) {
    return this.page.getByRole("textbox", { name: label, exact: true }).fill(text);
  }

  /** Waits until a text is on the screen. Announcements for screen readers do not count. */
  sees(text) {
    const shown = this.page.locator("#app > :not(.unseen)").getByText(text);
    return shown.filter({ visible: true }).first().waitFor();
  }

  /** Drags a finger or the mouse through points of the screen. */
  async drag(points) {
    if (!this.touches) {
      for (const [i, { x, y }] of points.entries()) {
        await this.page.mouse.move(x, y);
        if (i === 0) await this.page.mouse.down();
      }
      return this.page.mouse.up();
    }
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [i, point] of points.entries()) await touch(i ? "touchMove" : "touchStart", [point]);
    await touch("touchEnd", []);
    await session.detach();
  }

  /** Fails on any serious or critical finding of axe-core. */
  async assertAccessible(screen) {
    if (!(await this.page.evaluate(() => "axe" in window))) {
      const axe = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
      await this.page.evaluate(readFileSync(axe, "utf8"));
    }
    const { violations } = await this.page.evaluate(() =>
      // Preloading would fetch the style sheet again, which is not the page's own doing.
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
      );
    assert.deepEqual(serious, [], `axe-core on ${screen}:\n${serious.join("\n")}`);
  }

  /** Closes the page, and fails if anything went wrong on it. */
  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
