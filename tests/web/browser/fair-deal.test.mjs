// The page's own check of a finished hand, with an honest server and with one that is made to cheat.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { closeAll, matchIsOver, seatTable } from "../../support/players.mjs";
import { BINARY, startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { niuniuMove, playMatch } from "./hands.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

/** A hand of Niu Niu against a bot, with a reload after the deal. `cheat` may meddle on the way. */
async function playAndCheck(cheat = () => {}) {
  const choices = { game: "niuniu", seats: 2, hands: 1, turnSeconds: 300 };
  const { code, players, clients } = await seatTable(server, choices, { people: 1, bots: 1 });
  await closeAll(clients);
  const visitor = await Visitor.arrive(browser, server.url, { player: players[0] });
  await cheat(visitor.page);
  await visitor.open(`table/${code}`);
  await visitor.press("开始游戏");
  await visitor.page.waitForSelector(".actions");
  await visitor.page.reload();
  await playMatch(visitor, niuniuMove);
  await visitor.press(visitor.page.locator(".fair-badge:not(.pending)"));
  return visitor;
}

test("the deal is checked across a reload, and `paizhuo verify` accepts the download", async () => {
  const visitor = await playAndCheck();
  await visitor.sees("发牌已验证");
  await visitor.assertAccessible("the fair-deal dialog");
  const [download] = await Promise.all([
    visitor.page.waitForEvent("download"),
    visitor.press("下载记录"),
  ]);
  const [, ...args] = (await visitor.page.locator(".command").textContent()).split(" ");
  assert.equal(args.pop(), download.suggestedFilename());
  const file = await download.path();
  assert.deepEqual(args, ["verify", "--lock", JSON.parse(readFileSync(file)).deal.lock]);
  const verified = spawnSync(BINARY, [...args, file], { encoding: "utf8" });
  assert.equal(verified.status, 0, verified.stderr);
  await visitor.leave();
});

test("a player who has changed seats since the hand still finds its deal sound", async () => {
  const choices = { game: "niuniu", seats: 2, hands: 1 };
  const { code, players, clients } = await seatTable(server, choices, { people: 2 });
  await clients[0].call("Start");
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  for (const client of clients) await client.call("Stand");
  assert.equal(await clients[1].call("Sit"), 0);
  const visitor = await Visitor.arrive(browser, server.url, { player: players[1] });
  await visitor.open(`table/${code}`);
  const badge = visitor.page.locator(".fair-badge:not(.pending)");
  assert.match(await badge.getAttribute("class"), /consistent/);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("a record of another deal, though true in itself, fails the check", async () => {
  const { clients } = await seatTable(
    server,
    { game: "niuniu", seats: 2, hands: 1 },
    { people: 1, bots: 1 },
  );
  await clients[0].call("Start");
  await clients[0].play(matchIsOver);
  const other = await server.api("GET", `/api/hands/${clients[0].game.id}`);
  await closeAll(clients);

  const visitor = await playAndCheck((page) =>
    page.route(/api\/hands\/\w+$/, async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), deal: other.deal } }),
    ),
  );
  await visitor.sees("记录不是发牌前承诺的那一份");
  await visitor.leave();
});

test("a fifth card that did not come fifth from the deck fails the check", async () => {
  const swapLastTwo = (text) => text.replace(/("cards":\[(?:"..",){3})(".."),("..")\]/, "$1$3,$2]");
  const visitor = await playAndCheck((page) =>
    page.routeWebSocket(/hub/, (socket) =>
      socket.connectToServer().onMessage((text) => socket.send(swapLastTwo(text))),
    ),
  );
  await visitor.sees("你看到的牌不是这副牌里的");
  await visitor.leave();
});
