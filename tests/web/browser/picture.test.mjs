// The picture of a result: what is written on it, and the ways in which it leaves the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { LAN_HOST, launch, Visitor } from "./browser.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
const NAMES = ["<img src=x onerror=1>", "龘".repeat(24), "W".repeat(24), "Kit", "Kit"];
const players = await Promise.all(NAMES.map((name) => server.addPlayer(name)));
const code = await server.addTable(players[0], { game: "niuniu", name: "Friday", hands: 1 });
const clients = await Promise.all(players.map((player) => connect(server, player, code)));
after(() => Promise.all([closeAll(clients), browser.close(), server.stop()]));
for (const client of clients) await Promise.all([client.call("Sit"), client.call("Ready", true)]);
await startMatch(clients);
await Promise.all(clients.map((client) => client.play(matchIsOver)));

async function openPicture(url, script) {
  const options = { player: players[0], device: "portrait", locale: "en-GB" };
  const visitor = await Visitor.arrive(browser, url, options);
  await visitor.page.addInitScript(script);
  await visitor.open(`table/${code}`);
  await visitor.press("Share");
  await visitor.page.waitForFunction(() => document.querySelector(".picture img")?.naturalWidth);
  return visitor;
}

function noteWriting() {
  window.written = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    const width = Math.min(this.measureText(text).width, room);
    const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
    const size = Number(/([\d.]+)px/.exec(this.font)[1]);
    if (text) window.written.push({ text, left, right: left + width, top: y - size, bottom: y });
    fillText.call(this, text, x, y, room);
  };
}

test("the picture has each whole name and score, nothing overlaps, and it downloads", async () => {
  const visitor = await openPicture(`http://${LAN_HOST}:${server.port}`, noteWriting);
  const { page } = visitor;
  const written = await page.evaluate(() => window.written);
  const all = written.map(({ text }) => text).join("");
  for (const { id, name, score } of clients[0].table.standings) {
    const points = score > 0 ? `\\+${score}` : score < 0 ? `−${-score}` : "0";
    const tag = name === "Kit" ? `#${id.slice(0, 2).toUpperCase()}\\w*` : "";
    assert.match(all, new RegExp(name.replaceAll(" ", " ?") + tag + points));
  }
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  for (const [i, box] of written.entries()) {
    assert.ok(box.left >= 0 && box.right <= 1080, box.text);
    assert.deepEqual(
      written.slice(0, i).filter((other) => meet(box, other)),
      [],
      box.text,
    );
  }

  assert.equal(await page.getByRole("dialog").getByRole("button", { name: "Share" }).count(), 0);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    visitor.press("Save the picture"),
  ]);
  const saved = readFileSync(await file.path()).toString("base64");
  assert.equal(await page.getAttribute(".picture img", "src"), `data:image/png;base64,${saved}`);
  await visitor.assertAccessible("the picture");
  await visitor.leave();
});

test("where the browser can share files, it is handed the picture", async () => {
  const visitor = await openPicture(server.url, () => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [{ type, size }] }) => {
      window.shared = [type, size > 10_000];
    };
  });
  await visitor.press("Share");
  assert.deepEqual(await visitor.page.evaluate(() => window.shared), ["image/png", true]);
  await visitor.leave();
});
