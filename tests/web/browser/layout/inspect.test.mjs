// Faults planted in the real lobby, to show that the inspection finds each kind.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../../../support/server.mjs";
import { launch } from "../browser.mjs";
import { faultsOnScreen, STANDARD } from "./inspect.mjs";
import { Walker } from "./walker.mjs";

const server = await startServer();
const browser = await launch();
const walker = await Walker.arrive(browser, server);
await walker.open("", ".empty");
after(async () => {
  await walker.leave();
  await browser.close();
  await server.stop();
});

async function faultsWith(css) {
  await walker.page.evaluate((rules) => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(rules);
  }, css);
  return (await walker.page.evaluate(faultsOnScreen, STANDARD)).join("\n");
}

const pane = (rest) => `.lobby-foot { position: fixed; z-index: 9; inset: -1em 0 70%; ${rest} }`;

const PLANTED = {
  "text on text": [".brand .help { margin-top: -1.5em }", /“paizhuo” overlaps p\.help/],
  "a link on cards": [
    ".game-tile .fan { top: 6em !important; right: 5em !important }",
    /fan.* overlaps .*“Rules”/,
  ],
  "clipped text": [".brand h1 { height: 0.5em; overflow: hidden }", /“paizhuo” is clipped/],
  "our own words in an ellipsis": [
    ".brand .help { width: 5em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }",
    /“A card table.*” is clipped/,
  ],
  "a label wider than its button": [
    ".language-button { width: 26px; padding: 0 !important; white-space: nowrap }",
    /“中文” spills out/,
  ],
  "a button off the left": [
    ".language-button { position: fixed; left: -2em }",
    /“中文” leaves the screen/,
  ],
  "a button off the foot": [
    ".language-button { position: fixed; bottom: -2em }",
    /“中文” leaves the screen/,
  ],
  "a page too wide": [
    ".lobby-actions { width: 30em }",
    /the page scrolls sideways|leaves the screen/,
  ],
  "a button under a clear pane": [pane("font-size: 0"), /“中文” is covered/],
  "text under a bare shape": [pane("font-size: 0; background: red"), /“paizhuo” is covered/],
  "small print": [".brand .help { font-size: 9px }", /is too small: 9\.0 px/],
  "a small button": [".language-button { min-height: 0 !important }", /“中文” is too small/],
};

test("the lobby as it is has no fault", async () => assert.equal(await faultsWith(""), ""));

for (const [fault, [css, finding]] of Object.entries(PLANTED)) {
  test(`a planted fault is found: ${fault}`, async () =>
    assert.match(await faultsWith(css), finding));
}
