// The browser keeps its player, and keeps their secrets out of URLs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { playOneHand } from "../../support/data.mjs";
import { connect } from "../../support/players.mjs";
import { steadyPort } from "../../support/ports.mjs";
import { scratchFolder, startServer } from "../../support/server.mjs";
import { eventually } from "../../support/wire.mjs";
import { LAN_HOST, launch, Visitor } from "./browser.mjs";
import { startProxy } from "./proxy.mjs";

const [server, browser] = await Promise.all([startServer({ port: await steadyPort() }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const saved = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage.getItem(`paizhuo:${location.pathname}:player`)));
const seated = ({ page }, name) => page.locator(".seat-card.own", { hasText: name }).waitFor();
const newTable = async (choices, at = server) =>
  at.addTable(await at.addPlayer("Host"), { game: "niuniu", ...choices });
const openTab = async ({ page }, url) => new Visitor(await page.context().newPage(), url, false);

async function sitDown(visitor, code, name) {
  await visitor.open(`table/${code}`);
  await visitor.type("昵称", name);
  await visitor.press("入座");
  await seated(visitor, name);
}

async function loseStorage({ page }) {
  await page.evaluate(() => localStorage.clear());
  await page.reload();
}

function withoutStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

test("two tabs have one player, with one name", async () => {
  const first = await Visitor.arrive(browser, server.url);
  await first.open();
  await first.press("快速开始");
  await first.type("昵称", "晚来的");
  const second = await openTab(first, server.url);
  await sitDown(second, await newTable(), "小满");
  const player = await saved(second);
  await first.press("继续");
  await first.page.waitForURL(/table/);
  assert.deepEqual(await saved(first), player);

  await first.open();
  await first.press("我的资料");
  await first.type("昵称", "大满");
  await first.press("保存");
  await seated(second, "大满");
  const body = { name: "别处改的", avatar: (player.avatar % 16) + 1 };
  await server.api("PATCH", "/api/players/me", { ...player, body });
  await seated(second, "别处改的");
  await first.page.waitForSelector(`.profile-button [data-avatar="${body.avatar}"]`);
  assert.equal((await saved(first)).name, "别处改的");
  await first.leave();
});

test("storage and the cookie restore each other, for each server of a host, on plain HTTP", async (t) => {
  const neighbour = await startServer();
  const proxy = await startProxy(server.port, "/games/cards");
  t.after(() => Promise.all([neighbour.stop(), proxy.close()]));
  const onLan = (url) => url.replace("127.0.0.1", LAN_HOST);
  const visitor = await Visitor.arrive(browser, onLan(proxy.url));
  const other = await openTab(visitor, onLan(neighbour.url));
  await sitDown(visitor, await newTable(), "小满");
  await sitDown(other, await newTable({}, neighbour), "青团");
  const player = await saved(visitor);
  const context = visitor.page.context();
  const paths = async () => (await context.cookies()).map(({ path }) => path).sort();
  assert.deepEqual(await paths(), ["/", "/games/cards/"]);
  assert.equal(await visitor.page.evaluate(() => document.cookie), "");

  await Promise.all([loseStorage(visitor), loseStorage(other)]);
  await Promise.all([seated(visitor, "小满"), seated(other, "青团")]);
  assert.deepEqual(await saved(visitor), player);

  await context.clearCookies();
  await visitor.page.reload();
  await eventually(async () => (await paths()).includes("/games/cards/"));
  await loseStorage(visitor);
  await seated(visitor, "小满");
  await visitor.leave();
});

test("a server on the wrong data costs nobody their player, even one who starts afresh", async () => {
  const code = await newTable();
  const [patient, hasty] = await Promise.all(
    [1, 2].map(() => Visitor.arrive(browser, server.url, { device: "portrait" })),
  );
  await Promise.all([sitDown(patient, code, "小满"), sitDown(hasty, code, "青团")]);
  const rightData = server.data;
  const restartOn = async (data) => {
    await server.stop();
    await Object.assign(server, { data }).start();
  };
  await restartOn(join(scratchFolder(), "empty"));
  await hasty.open();
  await hasty.sees("服务器暂时认不出“青团”");
  await hasty.assertAccessible("the lobby without a player");
  await sitDown(hasty, await newTable(), "新来的");
  await hasty.open();
  await loseStorage(hasty);
  await hasty.button("我的资料").waitFor();

  await restartOn(rightData);
  await seated(patient, "小满");
  await hasty.press("换回“青团”");
  await hasty.open(`table/${code}`);
  await seated(hasty, "青团");
  await Promise.all([patient.leave(), hasty.leave()]);
});

test("without storage the cookie is enough, and without either the page warns at once", async () => {
  const visitor = await Visitor.arrive(browser, server.url);
  await visitor.page.addInitScript(withoutStorage);
  await sitDown(visitor, await newTable(), "小满");
  await visitor.page.reload();
  await seated(visitor, "小满");
  await visitor.open();
  await visitor.button("我的资料").waitFor();
  assert.equal(await visitor.page.locator(".player-note").count(), 0);

  await visitor.page.context().clearCookies();
  await visitor.page.route("**/cookie", async (route) => {
    await route.fulfill({ json: { found: false, tokens: [] } });
  });
  await visitor.page.reload();
  await visitor.sees("这个浏览器什么都存不下");
  await sitDown(visitor, await newTable(), "青团");
  await visitor.leave();
});

for (const [transport, missing, hasCookie] of [
  ["websocket", [], false],
  ["eventsource", ["WebSocket"], true],
  ["fetch", ["WebSocket"], false],
]) {
  test(`no URL holds the token, the password or the invite key: ${transport}`, async () => {
    const code = await newTable({ password: "芝麻 +sesame" });
    const player = await server.addPlayer("小满");
    const visitor = await Visitor.arrive(browser, server.url, { player });
    const { page } = visitor;
    const urls = [];
    let carrier;
    page.on("request", (request) => urls.push(request.url()));
    page.on("websocket", (socket) => {
      urls.push(socket.url());
      carrier = "websocket";
    });
    page.on("response", (response) => {
      const isTransport = response.url().includes("&id=") && response.request().method() === "GET";
      if (isTransport && response.ok()) carrier = response.request().resourceType();
    });
    await page.addInitScript((names) => names.map((name) => delete window[name]), missing);
    if (!hasCookie) await page.route("**/cookie", (route) => route.abort());
    await visitor.open(`table/${code}`);
    await page.getByRole("textbox").fill("芝麻 +sesame");
    await visitor.press("继续");
    await seated(visitor, "小满");
    await page.waitForURL(/invite=/);
    const invite = new URLSearchParams(page.url().split("?")[1]).get("invite");
    await page.reload();
    await seated(visitor, "小满");
    assert.equal(carrier, transport);
    const secret = new RegExp(`${player.token}|${invite}|sesame`);
    assert.deepEqual(
      urls.filter((url) => secret.test(url.split("#")[0])),
      [],
    );
    await visitor.leave();
  });
}

test("a first match ends with the offer of the private link; the profile deletes the player", async () => {
  const { player, code } = await playOneHand(server);
  const visitor = await Visitor.arrive(browser, server.url, { device: "portrait" });
  await visitor.open(`device/${player.token}?table=${code}`);
  await visitor.press("继续");
  await visitor.sees("存好你的私密链接");
  await visitor.press("显示私密链接");
  assert.match(await visitor.page.getByRole("textbox").inputValue(), new RegExp(player.token));
  await visitor.page.reload();
  await visitor.button("计分表").waitFor();
  assert.equal(await visitor.page.locator(".player-note").count(), 0);

  const watcher = await connect(server, await server.addPlayer(), code);
  await visitor.open();
  await visitor.press("我的资料");
  await visitor.press("注销玩家");
  await visitor.assertAccessible("the question before deleting");
  await visitor.press("不注销");
  await server.api("GET", "/api/players/me", player);
  await visitor.press("我的资料");
  await visitor.press("注销玩家");
  await visitor.press("永久注销");
  await visitor.sees(/^已注销$/);
  await watcher.until(({ table }) => table.dealt[0].name === "");
  assert.equal(await saved(visitor), null);
  assert.ok(!JSON.stringify(await visitor.page.context().cookies()).includes(player.token));
  await Promise.all([watcher.close(), visitor.leave()]);
});
