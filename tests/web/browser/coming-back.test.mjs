// Reloads, restarts, dead connections and other devices.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../../support/players.mjs";
import { steadyPort } from "../../support/ports.mjs";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { CORNER, heldCards } from "./hands.mjs";
import { startProxy } from "./proxy.mjs";
import { dealTo } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer({ port: await steadyPort() }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const wake = ({ page }) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

test("a reload and a killed server both lead back to the seat, and a move made meanwhile counts once", async () => {
  const { code, visitor, own, finish } = await dealTo(server, browser, { device: "portrait" });
  const cards = await heldCards(visitor);
  await visitor.page.reload();
  await visitor.page.waitForSelector(".actions");
  assert.deepEqual(await heldCards(visitor), cards);

  await server.kill();
  await visitor.sees("正在重连");
  assert.equal(await visitor.page.getByRole("timer").count(), 0);
  await visitor.press(visitor.page.locator(".held").last(), CORNER);
  await visitor.press("出牌");
  await server.start();
  await visitor.page.waitForSelector(".own-front .laid");
  assert.equal(await visitor.page.getByText("正在重连").count(), 0);

  const again = await connect(server, own.player, code);
  const { seq, last } = await again.until(({ game }) => game);
  assert.deepEqual([seq, last.move], [1, `play ${cards.at(-1)}`]);
  await Promise.all([again.close(), finish()]);
});

test("under a path prefix, a connection that died in silence is replaced when the phone wakes", async () => {
  const proxy = await startProxy(server.port, "/games/cards");
  const { visitor, own, finish } = await dealTo(server, browser, { url: proxy.url });
  proxy.silence();
  await own.call("Act", own.game.prompt.turn, own.game.prompt.legal[0]);
  await wake(visitor);
  await visitor.page.waitForSelector(".own-front .laid");

  await visitor.press("菜单");
  await visitor.press("邀请好友");
  const link = await visitor.page.getByRole("textbox").inputValue();
  assert.equal(link, `${proxy.url}/#/table/${own.table.code}`);
  await finish();
  proxy.close();
});

test("a paused table says so and shows no clock; a hidden tab calls for its turn", async () => {
  const { visitor, own, finish } = await dealTo(server, browser);
  const { page } = visitor;
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await page.waitForFunction(() => document.title.includes("轮到你了"), null, { polling: 100 });

  // The server's own tests show when it pauses; this is about what the page makes of it.
  await page.routeWebSocket(/hub/, (socket) => {
    socket
      .connectToServer()
      .onMessage((text) => socket.send(text.replace('"paused":false', '"paused":true')));
  });
  await page.reload();
  await visitor.sees("已暂停计时");
  await page.waitForSelector(".actions");
  assert.equal(await page.getByRole("timer").count(), 0);
  assert.equal((await heldCards(visitor)).length, own.game.cards.length);
  await finish();
});

test("a new name and the seat go to another device by the private link", async () => {
  const { visitor, own, others, finish } = await dealTo(server, browser);
  await visitor.press("菜单");
  await visitor.press("我的资料");
  await visitor.type("昵称", "新名字");
  await visitor.press("保存");
  await others[0].until(({ table }) => table.seats[own.table.you].name === "新名字");

  await visitor.press("菜单");
  await visitor.press("我的资料");
  await visitor.press("显示私密链接");
  const link = await visitor.page.getByRole("textbox", { name: "链接" }).inputValue();
  const phone = await Visitor.arrive(browser, server.url, { device: "portrait" });
  await phone.page.goto(link);
  await phone.sees("以“新名字”的身份继续？");
  await phone.press("继续");
  await phone.page.waitForSelector(".actions");
  assert.deepEqual(await heldCards(phone), await heldCards(visitor));
  assert.ok(!phone.page.url().includes(own.player.token));
  await Promise.all([phone.leave(), finish()]);
});

test("a token that the server does not know leads to the nickname, and on to the table", async () => {
  const code = await server.addTable(await server.addPlayer());
  const player = { id: "gone", name: "Gone", token: "0".repeat(64) };
  const visitor = await Visitor.arrive(browser, server.url, { player });
  await visitor.open(`table/${code}`);
  await visitor.type("昵称", "回来了");
  await visitor.press("入座");
  await visitor.page.locator(".seat-card.own", { hasText: "回来了" }).waitFor();
  await visitor.leave();
});
