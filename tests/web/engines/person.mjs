// Someone at a browser that firefox.mjs or webkit.mjs drives, with a real pointer and keys.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { keepHumanTempo } from "../browser/tempo.mjs";

const PATIENCE_MS = 45_000;

export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

// These run in the page, which may be in one of the oldest browsers.

function noteFaults() {
  if (window.faults) return;
  window.faults = [];
  const note = (event) =>
    window.faults.push(`${event.message || event.reason || event.blockedURI}`);
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    window.addEventListener(kind, note);
  console.error = (message) => note({ message });
}

/** The middle of a match, once it is enabled, at rest and on top. A negative index is from the end. */
function aim(selector, index) {
  const [target] = [...document.querySelectorAll(selector)].slice(index);
  if (!target || target.disabled) return null;
  target.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = target.getBoundingClientRect();
  const point = { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
  const before = target.lastPoint;
  target.lastPoint = JSON.stringify(point);
  const isOnTop = target.contains(document.elementFromPoint(point.x, point.y));
  return before === target.lastPoint && isOnTop && point;
}

export class Person {
  constructor(browser, name) {
    Object.assign(this, { browser, name });
  }

  /** Runs `inPage` there. Its arguments and answer travel as JSON. */
  async run(inPage, ...args) {
    const call = `(${inPage})(...${JSON.stringify(args)})`;
    return JSON.parse(await this.browser.evaluate(`JSON.stringify([${call}])`))[0];
  }

  async until(inPage, ...args) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(25)) {
      const found = await this.run(inPage, ...args);
      if (found) return found;
    }
    const text = await this.run(() => document.body.textContent);
    assert.fail(
      `waited in vain for ${inPage.name || inPage} ${args}, on a page that says:\n${text}`,
    );
  }

  /** The texts of all matches, once there is one. */
  finds(selector) {
    return this.until((wanted) => {
      const texts = [...document.querySelectorAll(wanted)].map((each) => each.textContent);
      return texts.length > 0 && texts;
    }, selector);
  }

  sees(text) {
    return this.until((wanted) => document.body.textContent.includes(wanted), text);
  }

  async assertNoFaults() {
    assert.deepEqual(await this.run(() => (window.faults || []).splice(0)), []);
  }

  /** Loads the page anew, as a link from another app does. */
  async open(url) {
    await this.assertNoFaults();
    await this.browser.visit("about:blank");
    await this.browser.visit(url);
    await this.run(noteFaults);
    await this.run(keepHumanTempo);
  }

  async reload() {
    await this.assertNoFaults();
    await this.browser.reload();
    await this.run(noteFaults);
    await this.run(keepHumanTempo);
  }

  async press(selector, index = -1) {
    await this.#click(await this.until(aim, selector, index));
  }

  /** For a button that the last press may yet take away. */
  async pressIfThere(selector, index) {
    const point = await this.run(aim, selector, index);
    if (point) await this.#click(point);
    await pause(25);
  }

  async #click(point) {
    const actions = [
      { type: "pointerMove", duration: 0, ...point },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.browser.act([{ type: "pointer", id: "mouse", actions }]);
  }

  type(text) {
    const strokes = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.browser.act([{ type: "key", id: "keys", actions: [...text].flatMap(strokes) }]);
  }

  async hold(size) {
    await this.browser.resize(size);
    await this.until(({ width, height }) => innerWidth === width && innerHeight === height, size);
  }

  /** With PAIZHUO_SHOTS naming a folder, leaves pictures there to be looked at. */
  async shoot(screen) {
    const folder = process.env.PAIZHUO_SHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    // The present way comes last.
    const ways = Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS });
    if (await this.run(() => innerWidth < innerHeight)) ways.reverse();
    for (const [way, size] of ways) {
      await this.hold(size);
      await pause(600);
      const file = join(folder, `${screen}-${way}-${this.name}.png`);
      writeFileSync(file, await this.browser.screenshot(), "base64");
    }
  }
}
