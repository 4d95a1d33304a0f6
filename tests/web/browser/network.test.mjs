// A network that fails without saying so. The page says it, and claims nothing that it cannot know.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch, Visitor } from "./browser.mjs";
import { CORNER } from "./hands.mjs";
import { startProxy } from "./proxy.mjs";
import { dealTo, editViews } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const arrive = (player, url = server.url) =>
  Visitor.arrive(browser, url, { player, locale: "en-GB" });

/** From now on the page's time passes only by `page.clock`, which must be installed. */
async function stopClock(page) {
  const soon = (await page.evaluate(() => Date.now())) + 200;
  // On a busy machine that moment may have passed already.
  await page.clock.pauseAt(soon).catch((error) => {
    if (!error.message.includes("past")) throw error;
    return stopClock(page);
  });
}

/** While `isCut` is set, the page's sockets stay open and carry nothing. */
async function layLine({ page }, line) {
  await page.clock.install();
  await page.routeWebSocket(/hub/, (near) => {
    const far = near.connectToServer();
    near.onMessage((text) => line.isCut || far.send(text));
    far.onMessage((text) => line.isCut || near.send(text));
  });
}

test("after a switch of apps the clock is the server's", async () => {
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  // A view that waited two minutes for a sleeping page has that much too long on its clock.
  const prepare = async (visitor) => {
    await visitor.page.addInitScript(setHidden, true);
    await editViews(visitor, "Game", (view) => (view.msLeft += 120_000));
  };
  const { visitor, own, finish } = await dealTo(server, browser, { prepare });
  const { page } = visitor;
  const shown = async () => Number(await page.getByRole("timer").textContent());
  assert.ok((await shown()) > 300);
  const before = (await own.call("TimeLeft")).msLeft / 1000;
  await page.evaluate(setHidden, false);
  const seconds = await shown();
  const since = (await own.call("TimeLeft")).msLeft / 1000;
  assert.ok(since - 1 <= seconds && seconds <= before + 3, `${before}, ${seconds}, ${since}`);
  await finish();
});

test("a silent drop is told within five seconds, and so is what became of the move", async () => {
  const line = { isCut: false };
  const prepare = (visitor) => layLine(visitor, line);
  const { visitor, own, finish } = await dealTo(server, browser, { prepare });
  const { page } = visitor;
  await stopClock(page);
  line.isCut = true;
  await page.clock.runFor(4300);
  assert.match(await page.locator(".connection-status").textContent(), /连接断了/);
  assert.equal(await page.getByRole("timer").count(), 0);

  await visitor.press(page.locator(".held").last(), CORNER);
  await visitor.press("出牌");
  await visitor.sees("这一步还没确认…");
  await own.call("Act", own.game.prompt.turn, `play ${own.game.cards.at(-1)}`);
  line.isCut = false;
  await page.clock.fastForward(10_000);
  await page.clock.resume();
  await visitor.sees("这一轮就已经过去了");
  await finish();
});

test("Lock keeps the password, and unconfirmed it does not move; leaving offline promises nothing", async () => {
  const choices = { game: "niuniu", seats: 2, turnSeconds: 300, password: "sesame" };
  const { code, players, clients } = await seatTable(server, choices, { people: 1, bots: 1 });
  await startMatch(clients);
  const visitor = await arrive(players[0]);
  const { page } = visitor;
  const line = { isCut: false };
  await layLine(visitor, line);
  await visitor.open(`table/${code}`);
  await visitor.press("Menu");
  await visitor.press(page.getByRole("button", { name: /Host.s controls/ }));
  const lock = page.getByRole("checkbox", { name: /Lock the table/ });
  await visitor.press(lock);
  await page.waitForSelector(".switch :checked");
  await clients[0].until(({ table }) => table.locked);
  assert.equal(clients[0].table.hasPassword, true);

  await stopClock(page);
  line.isCut = true;
  await visitor.press(lock);
  assert.equal(await lock.isChecked(), true);
  await visitor.press("Close");
  await page.clock.runFor(4300);
  await visitor.press("Leave the table");
  await visitor.sees("you keep your place at this table");
  await visitor.press("Leave the table");
  await visitor.sees("did not confirm that you left");
  await page.clock.resume();
  await visitor.sees("You still have a seat");
  await Promise.all([visitor.leave(), closeAll(clients)]);
});

test("past a proxy that answers no upgrade and buffers streams, long polling gets in", async (t) => {
  const proxy = await startProxy(server.port, "", { stalls: true });
  t.after(proxy.close);
  const player = await server.addPlayer();
  const visitor = await arrive(player, proxy.url);
  const { page } = visitor;
  const request = (type) =>
    page.waitForRequest(
      (sent) =>
        sent.resourceType() === type && sent.method() === "GET" && /hub\?.*id=/.test(sent.url()),
    );
  const [socket, stream, poll] = [
    page.waitForEvent("websocket"),
    request("eventsource"),
    request("fetch"),
  ];
  await page.clock.install();
  await visitor.open(`table/${await server.addTable(player)}`);
  await socket;
  await stopClock(page);
  await page.clock.runFor(4000);
  await stream;
  await page.clock.runFor(4000);
  await poll;
  await page.clock.resume();
  await page.waitForSelector(".seat-card.own");
  await visitor.leave();
});

test("each page that is opened offline says so, and recovers by itself", async () => {
  const player = await server.addPlayer();
  const { token } = player;
  const code = await server.addTable(player, { game: "niuniu", name: "Open one", private: false });
  const host = await connect(server, player, code);
  const club = await server.api("POST", "/api/clubs", { token, body: { name: "Tuesdays" } });
  const visitor = await arrive(player);
  await visitor.open("rules/niuniu");
  await visitor.sees("Making a niu");
  for (const [route, offline, online] of [
    ["", "cannot be reached", "0/6 people"],
    ["history", "did not load", "No history yet. Come bac"],
    [`club/${club.id}`, "did not load", "Tuesdays"],
    ["history", "cannot be reached", "No history yet. Come bac"],
    [`club/${club.id}`, "cannot be reached", "Tuesdays"],
    [`table/${code}`, "cannot be reached", "Fill with bots"],
  ]) {
    await visitor.page.context().setOffline(true);
    await visitor.open(route);
    await visitor.sees(offline);
    await visitor.page.context().setOffline(false);
    await visitor.sees(online);
  }
  await Promise.all([visitor.leave(), host.close()]);
});

test("while a hand's record is withheld, the badge does not say what it said of the one before", async () => {
  const choices = { game: "niuniu", seats: 2, hands: 1, turnSeconds: 300 };
  const { code, players, clients } = await seatTable(server, choices, { people: 1, bots: 1 });
  const visitor = await arrive(players[0]);
  const { page } = visitor;
  const playMatch = async () => {
    await startMatch(clients);
    await clients[0].play(matchIsOver);
  };
  const checked = ".fair-badge:is(.verified, .unseeded, .consistent)";
  await page.clock.install();
  await visitor.open(`table/${code}`);
  await page.waitForSelector(".seat-card.own");
  await playMatch();
  await page.waitForSelector(checked);

  const record = /api\/hands\/\w+$/;
  const json = { error: { code: "not_found", message: "no such hand" } };
  await page.route(record, (route) => route.fulfill({ status: 404, json }));
  await playMatch();
  await visitor.button("Check the deal: Not verified").waitFor();
  await page.unroute(record);
  await page.clock.fastForward(3000);
  await page.waitForSelector(checked);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});
