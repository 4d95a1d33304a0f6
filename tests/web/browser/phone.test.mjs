// What the page asks of a phone. The voice, the wake lock and the motor are stand-ins that keep notes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { startProxy } from "./proxy.mjs";
import { visit } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
const proxy = await startProxy(server.port, "/cards");
after(() => Promise.all([browser.close(), proxy.close(), server.stop()]));

function fitPhone() {
  const phone = { said: [], voices: [], locks: [], buzzes: 0, hidden: false };
  const define = (target, name, get) => Object.defineProperty(target, name, { get });
  const speak = (utterance) => {
    if (utterance.text.trim()) phone.said.push(utterance.text);
    queueMicrotask(() => utterance.onend?.());
  };
  const request = async () => {
    const lock = { released: false, release: async () => (lock.released = true) };
    phone.locks.push(lock);
    return lock;
  };
  define(window, "speechSynthesis", () => ({ getVoices: () => phone.voices, speak, cancel() {} }));
  define(navigator, "wakeLock", () => ({ request }));
  define(document, "hidden", () => phone.hidden);
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  navigator.vibrate = () => ++phone.buzzes;
  phone.hide = (hidden) => {
    phone.hidden = hidden;
    if (hidden) for (const lock of phone.locks) lock.released = true;
    document.dispatchEvent(new Event("visibilitychange"));
  };
  window.phone = phone;
}

/** A page at the table that has been tapped, and whose voices have come after it loaded. */
async function phoneAt(code, player, locale) {
  const visitor = await Visitor.arrive(browser, server.url, { player, locale, device: "portrait" });
  const { page } = visitor;
  await page.addInitScript(fitPhone);
  await visitor.open(`table/${code}`);
  await page.waitForSelector(".board");
  await visitor.press(page.locator(".avatar").first(), { force: true });
  await page.evaluate((lang) => phone.voices.push({ name: "Voice", lang }), locale);
  const hears = (words) => page.waitForFunction((last) => phone.said.at(-1) === last, words);
  return { visitor, page, hears, said: () => page.evaluate(() => phone.said) };
}

const act = (client, move) => client.call("Act", client.game.prompt.turn, move);

test("calls are spoken, the screen stays on, and a hidden tab shows the turn", async () => {
  const rules = { bidding: "rob", doubling: "together" };
  const { code, clients } = await seatTable(server, { game: "doudizhu", turnSeconds: 300, rules });
  await startMatch(clients);
  const [first, second, own] = [0, 1, 2].map((i) => clients[(clients[0].game.movers[0] + i) % 3]);
  const { visitor, page, hears, said } = await phoneAt(code, own.player, "zh-CN");
  const held = () => page.evaluate(() => phone.locks.filter((lock) => !lock.released).length);
  const move = async (client, text) => {
    await client.until(({ game }) => game.prompt);
    await act(client, text);
  };
  assert.equal(await held(), 1);
  await move(first, "call");
  await hears("叫地主");
  await page.evaluate(() => phone.hide(true));
  await move(second, "pass");
  await hears("不抢");
  await page.waitForFunction(() => /^[●○] 轮到你/.test(document.title) && phone.buzzes === 1);
  await page.evaluate(() => phone.hide(false));
  assert.deepEqual([await page.title(), await held()], ["牌桌 paizhuo", 1]);

  await move(own, "pass");
  await visitor.press("加倍");
  await page.waitForSelector(".actions", { state: "detached" });
  await move(first, "pass");
  await page.waitForFunction(() => document.querySelectorAll(".call").length === 2);
  assert.ok(!(await said()).includes("加倍"), "our own double is still a secret");
  await move(second, "pass");
  await hears("加倍");

  await visitor.press("菜单");
  await visitor.press(page.getByRole("checkbox", { name: "音效" }));
  const before = await said();
  await first.until(({ game }) => game.phase === "playing");
  await move(first, first.game.prompt.legal[0]);
  await move(second, "pass");
  await page.waitForSelector(".actions");
  await visitor.open();
  await page.waitForFunction(() => phone.locks.every((lock) => lock.released));
  assert.deepEqual(await said(), before);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("Niu Niu calls bids, bets and open hands", async () => {
  const choices = { game: "niuniu", hands: 1, turnSeconds: 300 };
  const { code, clients } = await seatTable(server, choices, { people: 2 });
  await startMatch(clients);
  const [own, other] = clients;
  const { visitor, page, hears, said } = await phoneAt(code, own.player, "zh-CN");
  for (const [client, move, words] of [
    [other, "bid 2", "抢庄，两倍"],
    [own, "pass", "不抢"],
    [own, "bet 10", "十倍"],
  ]) {
    await client.until(({ game }) => game.prompt?.legal.includes(move));
    await act(client, move);
    await hears(words);
  }
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  await page.waitForFunction(() => phone.said.length === 5);
  const labels = await page.locator(".class-label").allTextContents();
  for (const call of (await said()).slice(3))
    assert.ok(
      labels.some((label) => label.startsWith(call)),
      `${call} in ${labels}`,
    );
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("an avatar is chosen at sign-up and in the profile, and the table sees it", async () => {
  const { code, clients } = await seatTable(server, { game: "niuniu" }, { people: 1 });
  const visitor = await visit(server, browser, undefined, code);
  const choose = async (name) => {
    await visitor.press("Change avatar");
    await visitor.press(visitor.page.getByRole("radio", { name, exact: true }));
  };
  await choose("Panda");
  await visitor.assertAccessible("the choice of avatar");
  await visitor.press("Take a seat");
  await clients[0].until(({ table }) => table.seats[1]?.avatar === 2);
  await visitor.open();
  await visitor.press("Your profile");
  await choose("Bun");
  await visitor.press("Save");
  await clients[0].until(({ table }) => table.seats[1]?.avatar === 16);
  await visitor.page.waitForSelector('.profile-button [data-avatar="16"]');
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

async function onIphone(standalone, player) {
  const visitor = await Visitor.arrive(browser, proxy.url, { player, locale: "en-GB" });
  await visitor.page.addInitScript((value) => (navigator.standalone = value), standalone);
  visitor.page.on("request", (request) => {
    const sent = request.url().split("#")[0];
    if (/^http.*[0-9a-f]{64}/.test(sent)) visitor.faults.push(`a token in ${sent}`);
  });
  return visitor;
}

async function manifestOf({ page }) {
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  return manifest;
}

async function assertIs({ page }, player) {
  await page.waitForSelector(".profile-button");
  const saved = await page.evaluate(() => localStorage.getItem("paizhuo:/cards/:player"));
  assert.deepEqual(JSON.parse(saved), player);
}

test("it installs under a prefix, and on an iPhone starts as the same player", async () => {
  const player = await server.addPlayer();
  const safari = await onIphone(false);
  await safari.open();
  const plain = await manifestOf(safari);
  assert.deepEqual([plain.startUrl, plain.scope], [`${proxy.url}/`, `${proxy.url}/`]);
  for (const { url, sizes } of plain.icons) {
    const png = Buffer.from(await (await fetch(url)).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  await safari.open(`device/${player.token}`);
  await safari.press("Continue");
  await safari.page.waitForSelector('link[href^="data:"]', { state: "attached" });
  const { startUrl, icons } = await manifestOf(safari);
  assert.deepEqual([icons.length, icons], [3, plain.icons]);
  await safari.leave();

  const installed = await onIphone(true);
  await installed.page.goto(startUrl);
  await assertIs(installed, player);
  assert.equal(installed.page.url(), `${proxy.url}/#/`);
  await installed.leave();

  const inBrowser = await onIphone(false);
  await inBrowser.page.goto(startUrl);
  await inBrowser.sees("Join a table");
  assert.equal(await inBrowser.page.locator(".profile-button").count(), 0);
  await inBrowser.leave();
});

test("an installed page that has no player takes a pasted private link", async () => {
  const player = await server.addPlayer();
  const installed = await onIphone(true);
  await installed.open(`table/${await server.addTable(player)}`);
  const label = "Played before? Paste your private link";
  await installed.type(label, proxy.url);
  await installed.sees("not a private link");
  await installed.type(label, `${proxy.url}/#/device/${player.token}`);
  await installed.sees("Continue as");
  await installed.press("Continue");
  await assertIs(installed, player);
  await installed.leave();
});
