// Whole hands by touch, mouse and keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, seatTable } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { eventually } from "../../support/wire.mjs";
import { LAN_HOST, launch, Visitor } from "./browser.mjs";
import {
  CORNER,
  doudizhuMove,
  heldCards,
  nextTurn,
  niuniuMove,
  playMatch,
  raisedCards,
  standings,
} from "./hands.mjs";
import { dealTo, editViews } from "./tables.mjs";

// Hints run the bots' network, which is many times slower under the sanitizers.
const binary = process.env.PAIZHUO_RELEASE_BIN;
const [server, browser] = await Promise.all([startServer({ binary }), launch()]);
const lanUrl = `http://${LAN_HOST}:${server.port}`;
after(() => Promise.all([browser.close(), server.stop()]));

const everyone = (visitors, action) => Promise.all(visitors.map(action));

async function createTable(host, game, choices = {}, ...switches) {
  await host.open();
  await host.press("创建房间");
  for (const [group, name] of Object.entries({
    游戏: game,
    局数: "1",
    "每步限时（秒）": "120",
    ...choices,
  })) {
    await host.choose(group, name);
  }
  for (const name of switches) await host.press(host.page.getByRole("checkbox", { name }));
  await host.press("创建房间");
}

/** Every screen has the scores of the server's own record, and has checked the deal. */
async function assertSettled(visitors) {
  const link = await visitors[0].page.locator(".result-links a").getAttribute("href");
  const { players, scores, deal } = await server.api("GET", `/api/hands/${link.split("/").pop()}`);
  const expected = Object.fromEntries(
    players.flatMap((player, seat) =>
      player ? [[player.name.replace("Bot ", "机器人"), scores[seat]]] : [],
    ),
  );
  assert.ok(scores.some((score) => score > 0));
  await everyone(visitors, async (visitor) => {
    assert.deepEqual(await standings(visitor), expected);
    // On a very busy machine a seed can miss its three seconds, and the badge must then say so.
    const seeded = deal.playerSeeds[visitors.indexOf(visitor)] !== null;
    await visitor.page.waitForSelector(seeded ? ".fair-badge.verified" : ".fair-badge.unseeded");
  });
  assert.ok(deal.playerSeeds.some((seed) => seed !== null));
}

test("three friends meet and play both games: by touch upright, by touch sideways, and by mouse", async () => {
  const friends = await Promise.all([
    Visitor.arrive(browser, lanUrl, { device: "portrait" }),
    Visitor.arrive(browser, lanUrl, { device: "landscape" }),
    Visitor.arrive(browser, server.url, { device: "desktop" }),
  ]);
  const [host, invited, third] = friends;

  await createTable(host, "斗地主");
  await host.type("昵称", "小满");
  await host.press("继续");
  assert.equal(await host.page.evaluate(() => isSecureContext || !!crypto.subtle), false);
  await host.press("邀请好友");
  await host.press("复制链接");
  await host.sees("已复制");
  const link = await host.page.getByRole("dialog").getByRole("textbox").inputValue();
  await host.press("关闭");

  await invited.page.goto(link);
  await invited.type("昵称", "听雨");
  await invited.press("入座");
  await invited.press("准备");

  await third.open();
  await third.press("加入房间");
  await third.type("房间号", await host.page.locator(".room-code").textContent());
  await third.type("昵称", "老周");
  await third.press("入座");
  // The host's one tap counts even before the last guest is ready.
  await host.press("开始游戏");
  await third.press("准备");

  await everyone(friends, (friend) => playMatch(friend, doudizhuMove));
  await assertSettled(friends);
  await everyone(friends, (friend) => friend.press("回房间"));
  await everyone([invited, third], (guest) => guest.press("返回"));

  await createTable(host, "牛牛", { 人数: "4" }, "在大厅公开");
  await host.sees("还差 1 人");
  for (const guest of [invited, third]) {
    await guest.page.reload();
    await guest.press(guest.page.locator(".table-row", { hasText: "牛牛" }).getByRole("link"));
    await guest.press("准备");
  }
  await host.press("添加机器人");
  await host.press("开始游戏");
  await everyone(friends, (friend) => playMatch(friend, niuniuMove));
  await assertSettled(friends);

  await everyone(friends, (friend) => friend.press("再来一局"));
  await everyone(friends, ({ page }) => page.waitForSelector("[data-phase=bidding] .actions"));
  await everyone(friends, (friend) => friend.leave());
});

test("cards are raised by tap, sweep and hint, and a bad selection says why", async () => {
  const { visitor, own, finish } = await dealTo(server, browser, {
    device: "landscape",
    reducedMotion: "no-preference",
  });
  const { page } = visitor;
  const cards = await heldCards(visitor);
  assert.deepEqual(cards, [...own.game.cards].reverse());
  const card = (i) => page.locator(".held").nth(i);

  await visitor.press(card(0), CORNER);
  await visitor.press(card(19), CORNER);
  assert.deepEqual(await raisedCards(visitor), [cards[0], cards[19]]);
  await visitor.sees("这几张牌组不成牌型");
  assert.equal(await visitor.button("出牌").isDisabled(), true);
  await page.touchscreen.tap(422, 110);
  assert.deepEqual(await raisedCards(visitor), []);

  const boxes = await Promise.all([3, 4, 6].map((i) => card(i).boundingBox()));
  await visitor.drag(boxes.map(({ x, y }) => ({ x: x + 12, y: y + 40 })));
  assert.deepEqual(await raisedCards(visitor), cards.slice(3, 7));

  const ranksOf = (held) =>
    `play ${held
      .map(([rank]) => rank)
      .reverse()
      .join("")}`;
  for (const hint of (await own.call("Hint")).slice(0, 2)) {
    await visitor.press("提示");
    await eventually(async () => ranksOf(await raisedCards(visitor)) === hint);
  }
  const raised = await raisedCards(visitor);
  await visitor.press("出牌");
  const { move } = await own.until(({ game }) => game.last);
  assert.deepEqual(move.split(" ").slice(1).sort(), raised.sort());
  await finish();
});

test("on an upright phone, a play lies in even rows and a raised card hides no suit", async () => {
  const { visitor, own, finish } = await dealTo(server, browser, { device: "portrait" });
  const { page } = visitor;
  const left = (own.game.landlord + 2) % 3;
  const pairs = [..."3456789TJQ"].flatMap((rank) => [`${rank}S`, `${rank}H`]);
  let count;
  await editViews(visitor, "Game", ({ seats }) => {
    seats[left].move = `play ${pairs.slice(0, count).join(" ")}`;
  });
  for (const rows of [[6], [8], [5, 5], [10, 10]]) {
    count = rows.reduce((sum, row) => sum + row);
    await page.reload();
    await page.waitForSelector(".laid");
    const tops = await page.$$eval(".laid .card", (all) => all.map((card) => card.offsetTop));
    const found = [...new Set(tops)].map((top) => tops.filter((other) => other === top).length);
    assert.deepEqual(found, rows);
  }

  const [above, below] = [9, 19].map((i) => page.locator(".held .card").nth(i));
  await visitor.press(page.locator(".held").last(), CORNER);
  await page.waitForSelector(".held[aria-pressed=true]");
  await page.evaluate(() => Promise.all(document.getAnimations().map((each) => each.finished)));
  const suit = await above.locator("svg > path").nth(1).boundingBox();
  const clearance = (await below.boundingBox()).y - (suit.y + suit.height);
  assert.ok(clearance >= 8, `${clearance} px between the suit and the raised card`);
  await finish();
});

test("a hand can be played by keyboard alone, and is told to a screen reader", async () => {
  const player = await server.addPlayer("Ann");
  const choices = { game: "doudizhu", hands: 1, turnSeconds: 120, private: true };
  const code = await server.addTable(player, choices);
  const visitor = await Visitor.arrive(browser, server.url, { player, locale: "en-GB" });
  const { page } = visitor;
  const enter = async (name) => {
    const button = await visitor.button(name).and(page.locator(":enabled")).elementHandle();
    while (!(await button.evaluate((it) => it === document.activeElement)))
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await visitor.open(`table/${code}`);
  await visitor.sees("Host");
  await enter("Fill with bots");
  await enter("Start");

  await nextTurn(visitor);
  await page.getByRole("log").getByText("Your turn").waitFor({ state: "attached" });
  const cards = await heldCards(visitor);
  await page.locator(".held").first().focus();
  for (const key of ["ArrowRight", "Space", cards.at(-1)[0]]) await page.keyboard.press(key);
  assert.deepEqual(
    (await raisedCards(visitor)).map(([rank]) => rank),
    [cards[1][0], cards.at(-1)[0]],
  );
  await page.keyboard.press("Escape");
  assert.deepEqual(await raisedCards(visitor), []);
  await page.locator(".actions .primary").focus();

  // From here on the focus finds each turn's main button by itself.
  await playMatch(visitor, async (_, labels) => {
    if (labels.includes("Hint")) {
      await page.keyboard.press("h");
      await page.waitForSelector(".actions .primary[aria-disabled=false]", { state: "attached" });
    }
    await page.keyboard.press("Enter");
  });
  await enter("Play again");
  await page.waitForSelector(".actions");
  await visitor.leave();
});

test("in Niu Niu the fifth card is peeled, and three are added up", async () => {
  const choices = { game: "niuniu", turnSeconds: 300, private: true };
  const { code, players, clients } = await seatTable(server, choices, { people: 1, bots: 5 });
  await closeAll(clients);
  const visitor = await Visitor.arrive(browser, lanUrl, {
    device: "portrait",
    player: players[0],
    reducedMotion: "no-preference",
  });
  const { page } = visitor;
  await visitor.open(`table/${code}`);
  await visitor.press("开始游戏");
  await visitor.sees(/胜率 \d+%/);
  for (
    let row = await nextTurn(visitor);
    !(await row.textContent()).includes("亮牌");
    row = await nextTurn(visitor)
  ) {
    await niuniuMove(visitor);
    await page.waitForFunction((element) => !element.isConnected, row);
  }

  const own = page.locator(".own-five button");
  assert.equal(await own.last().getAttribute("aria-label"), "未翻开的牌");
  await visitor.press("搓牌");
  await page.locator(".peel-cards").hover();
  const { x, y } = await page.locator(".peel-cards").boundingBox();
  await visitor.drag([30, 90, 200].map((down) => ({ x: x + 60, y: y + down })));
  await page.getByRole("dialog").waitFor({ state: "detached" });

  const names = await own.evaluateAll((all) => all.map((card) => card.getAttribute("aria-label")));
  const points = names
    .slice(2)
    .map((name) => ({ A: 1, J: 10, Q: 10, K: 10 })[name.slice(2)] ?? Number(name.slice(2)));
  for (const i of [2, 3, 4]) await visitor.press(own.nth(i));
  await visitor.sees(`${points.join(" + ")} = ${points[0] + points[1] + points[2]}`);
  await visitor.press("亮牌");
  await visitor.sees("第 2/10 局");
  await visitor.leave();
});
