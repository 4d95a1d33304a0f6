// Cards and scores stay with people, whoever leaves, comes, renames or shares a name.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch } from "./browser.mjs";
import { standings } from "./hands.mjs";
import { editViews, visit } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const DOUDIZHU = { game: "doudizhu", turnSeconds: 300, rules: { bidding: "random" } };
const NIUNIU = { game: "niuniu", turnSeconds: 300, rules: { banker: "none" } };

const open = (...args) => visit(server, browser, ...args);
const texts = ({ page }, selector) => page.locator(selector).allTextContents();
const shown = (score) => (score > 0 ? `+${score}` : score < 0 ? `−${-score}` : "0");
const playUntil = (clients, done) => Promise.all(clients.map((client) => client.play(done)));
const played = (count) => (client) => client.table.handsPlayed >= count;

async function join(name, code) {
  const client = await connect(server, await server.addPlayer(name), code);
  await client.call("Sit");
  return client;
}

test("a result stands when its winner leaves, and is not the newcomer's who takes the seat", async () => {
  const { code, players, clients } = await seatTable(server, { ...DOUDIZHU, hands: 1 });
  await startMatch(clients);
  await playUntil(clients, matchIsOver);
  const { scores } = clients[0].game.result;
  const [best, worst] = [Math.max, Math.min].map((pick) => scores.indexOf(pick(...scores)));
  const loser = await open(players[worst], code);
  await loser.sees("Match over");
  const headline = await texts(loser, ".standings h2");

  await clients[best].call("Stand");
  const newcomer = await open(await server.addPlayer("Newcomer"), code);
  await newcomer.sees("Not ready");
  await newcomer.page.reload();
  for (const visitor of [loser, newcomer]) {
    await visitor.page.locator(".standings").getByText("Left").waitFor();
    const expected = Object.fromEntries(players.map(({ name }, seat) => [name, scores[seat]]));
    assert.deepEqual(await standings(visitor), expected);
    assert.deepEqual(await texts(visitor, ".standings h2"), headline);
    assert.deepEqual(await texts(visitor, ".hand-result .name"), Object.keys(expected));
    assert.equal(
      await visitor.page.locator(".result-body, .board").getByText("Newcomer").count(),
      0,
    );
  }
  assert.match(headline[0], /wins the match|share first place/);
  assert.equal(await newcomer.page.locator(".result .own").count(), 0);
  await Promise.all([loser.leave(), newcomer.leave(), closeAll(clients)]);
});

test("a person has one column whatever their name or seat, and namesakes are told apart alike everywhere", async () => {
  const { code, players, clients } = await seatTable(server, { ...NIUNIU, hands: 3, seats: 5 });
  const [host, mover, leaver] = clients;
  await startMatch(clients);
  const handIds = [host.game.id];
  await leaver.call("Stand");
  await playUntil([host, mover], played(1));
  await host.until(({ game }) => game.id !== handIds[0]);
  handIds.push(host.game.id);

  // A namesake takes the leaver's seat, and is told to wait for the next hand.
  const twin = await server.addPlayer("Player 3");
  const visitor = await open(twin, code);
  await visitor.sees("You are dealt in from the next hand");
  const tagged = ({ id }) => new RegExp(`^Player 3 #${id.slice(0, 2).toUpperCase()}`);
  await leaver.call("Say", "I was here first");
  await visitor.sees("I was here first");
  assert.match((await texts(visitor, ".watcher-says .name"))[0], tagged(players[2]));
  assert.match((await texts(visitor, ".own-tag .name"))[0], tagged(twin));

  await server.api("PATCH", "/api/players/me", { token: players[1].token, body: { name: "New" } });
  const renamed = await connect(server, players[1], code);
  await playUntil([host, renamed], played(2));
  const second = await connect(server, twin, code);
  await playUntil([host, renamed, second], matchIsOver);
  handIds.push(host.game.id);
  const records = await Promise.all(handIds.map((id) => server.api("GET", `/api/hands/${id}`)));

  await visitor.press("Score sheet");
  await visitor.page.waitForSelector(".score-sheet");
  const heads = await texts(visitor, ".score-sheet .name");
  const cells = await texts(visitor, ".score-sheet td");
  assert.equal(heads.length, 4);
  for (const [{ id }, name] of [
    [players[0], /^Player 1$/],
    [players[1], /^New$/],
    [players[2], tagged(players[2])],
    [twin, tagged(twin)],
  ]) {
    const own = records.map((each) => each.scores[each.players.findIndex((one) => one?.id === id)]);
    const total = own.reduce((sum, score) => sum + (score ?? 0), 0);
    const column = heads.findIndex((head) => name.test(head));
    assert.deepEqual(
      cells.filter((_, i) => i % 4 === column),
      [shown(total), ...own.map((score) => (score === undefined ? "–" : shown(score)))],
    );
    assert.equal((await standings(visitor))[heads[column]], total);
  }

  // The first hand's record has the old name, and a namesake of ours who is not us.
  await visitor.open(`hand/${handIds[0]}`);
  await visitor.page.locator(".own-tag", { hasText: "Player 1" }).waitFor();
  const replayer = await open({ ...players[1], name: "New" });
  await replayer.open(`hand/${handIds[0]}`);
  await replayer.page.locator(".own-tag", { hasText: /Player 2|New/ }).waitFor();
  await Promise.all([visitor.leave(), replayer.leave(), closeAll([...clients, renamed, second])]);
});

test("a deal that is passed out has no row, and the count of hands stands still", async () => {
  const choices = { ...DOUDIZHU, hands: 2, rules: { bidding: "points" } };
  const { code, players, clients } = await seatTable(server, choices);
  const visitor = await open(players[0], code);
  await visitor.sees("Everyone is ready");
  await visitor.page.evaluate(() => {
    window.counts = [];
    new MutationObserver(() => {
      const count = document.querySelector(".hand-count")?.textContent;
      if (count && count !== window.counts.at(-1)) window.counts.push(count);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await startMatch(clients);
  const number = clients[0].game.number + 1;
  await playUntil(clients, played(1));

  const passAll = (client) =>
    client.play(
      ({ game }) => game.number > number,
      () => "pass",
    );
  await Promise.all(clients.map(passAll));
  await visitor.sees("Hand 2/2");
  await playUntil(clients, matchIsOver);
  await visitor.press("Score sheet");
  await visitor.page.waitForSelector(".score-sheet");
  assert.deepEqual(await texts(visitor, ".score-sheet tbody th"), ["1", "2"]);
  assert.deepEqual(await visitor.page.evaluate(() => window.counts), ["Hand 1/2", "Hand 2/2"]);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("a long match's sheet comes by the page, under the totals of the whole", async () => {
  const choices = { ...NIUNIU, hands: 101 };
  const { code, players, clients } = await seatTable(server, choices, { people: 2 });
  await startMatch(clients);
  await playUntil(clients, matchIsOver);
  const results = clients[0].all("Game").flatMap(({ result }) => result ?? []);
  const total = Math.abs(results.reduce((sum, { scores }) => sum + scores[0], 0));

  const visitor = await open(players[0], code);
  await visitor.press("Score sheet");
  await visitor.page.waitForSelector(".score-sheet");
  const rows = visitor.page.locator(".score-sheet tbody tr");
  assert.equal(await rows.count(), 100);
  assert.deepEqual(await texts(visitor, ".totals td"), [shown(total), shown(-total)]);
  await visitor.press("More");
  await rows.nth(100).waitFor();
  assert.equal(await visitor.button("More").count(), 0);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("a match says for whom it waits, and goes on with a bot or a watcher", async () => {
  const { code, players, clients } = await seatTable(server, { ...DOUDIZHU, hands: 6 });
  const host = await open(players[0], code);
  await startMatch(clients);
  const watcher = await open(await server.addPlayer("Watcher"), code, { locale: "zh-CN" });
  await clients[2].call("AutoPlay", true);
  await clients[2].close();
  await playUntil(clients.slice(0, 2), played(1));
  await host.sees("Waiting for Player 3 to come back");
  await watcher.sees("等 Player 3 回来");
  await host.assertAccessible("a match that waits");
  assert.equal(await watcher.button("机器人补位").count(), 0);

  await host.press("Go on with a bot");
  await host.sees("Hand 2/6");
  await clients[1].call("Stand");
  await playUntil([clients[0]], played(2));
  await host.sees("Waiting for another player");
  await watcher.press("坐下接着打");
  await watcher.page.waitForSelector("button.held");

  await host.press("Menu");
  await host.press("Host's controls");
  await host.press("End the match");
  await host.sees("This hand is played out");
  await host.press("End the match");
  await watcher.sees("打完这一局，本场就结束");
  await watcher.press("托管");
  await playUntil([clients[0]], matchIsOver);
  await host.sees("Match over");
  const scores = await standings(host);
  const everyone = ["Bot 3", "Player 1", "Player 2", "Player 3", "Watcher"];
  assert.deepEqual(Object.keys(scores).sort(), everyone);
  assert.equal(
    Object.values(scores).reduce((sum, score) => sum + score),
    0,
  );
  await host.page.setViewportSize({ width: 667, height: 320 });
  await host.page.waitForSelector(".landscape");
  const parts = host.page.locator(".result .points, .result .button");
  const edges = await parts.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().right));
  assert.ok(Math.max(...edges) <= 667, "the result fits a small phone held sideways");
  await Promise.all([host.leave(), watcher.leave(), closeAll(clients)]);
});

test("a player without a name has a label, and a person called Bot is no bot", async () => {
  const { code, players, clients } = await seatTable(server, NIUNIU, { people: 2 });
  clients.push(await join("Bot 4", code));
  await clients[0].call("AddBot", "easy");
  const visitor = await open(players[0], "", { locale: "zh-CN" });
  await editViews(visitor, "Table", (table) => {
    table.seats[1].name = "";
  });
  await visitor.page.reload();
  await visitor.open(`table/${code}`);
  await visitor.page.waitForSelector(".seat-card");
  const names = await texts(visitor, ".seat-card .name");
  assert.deepEqual(names, ["Player 1", "已注销玩家", "Bot 4", "机器人4"]);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});
