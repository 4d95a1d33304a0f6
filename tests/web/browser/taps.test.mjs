// Double taps, keys, the Back button and forms: each does what was meant, once.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch } from "./browser.mjs";
import { heldCards, raisedCards } from "./hands.mjs";
import { visit } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const act = (client, move) => client.call("Act", client.game.prompt.turn, move);
const tablesOf = async ({ token }) =>
  (await server.api("GET", "/api/players/me/tables", { token })).tables;
const textIn = ({ page }, name) => page.getByRole("textbox", { name, exact: true }).inputValue();

/** The visitor has the first bid, of points, and doubling follows. */
async function bidding(options) {
  const rules = { bidding: "points", doubling: "together", openHand: true };
  const choices = { game: "doudizhu", hands: 1, turnSeconds: 300, rules };
  const { code, clients } = await seatTable(server, choices);
  await startMatch(clients);
  const first = clients.findIndex(({ game }) => game.prompt);
  const [own, ...others] = [0, 1, 2].map((i) => clients[(first + i) % 3]);
  const visitor = await visit(server, browser, own.player, code, options);
  await visitor.page.waitForSelector(".actions");
  /** The moves that the page has made, once whatever it sent has been dealt with. */
  const moves = async () => {
    await visitor.press(visitor.page.locator(".stage-corner.bottom .icon-button"));
    const said = own.all("Chat").length;
    await visitor.press("👍");
    await own.until(() => own.all("Chat").length > said);
    const made = own.all("Game").filter(({ last }) => last?.seat === own.table.you);
    return made.map(({ last }) => last.move);
  };
  const finish = () => Promise.all([visitor.leave(), closeAll(clients)]);
  return { visitor, own, others, clients, moves, finish };
}

/** Waits until `selector` lies at the spot, so that a second tap there would be its. */
const comesUnder =
  ({ page }, selector) =>
  (spot) =>
    page.waitForFunction(
      ([[x, y], selector]) => document.elementFromPoint(x, y).closest(selector),
      [spot, selector],
    );

test("the second of two taps makes no move, nor does one on a button that has only just come", async () => {
  const { visitor, own, others, moves, finish } = await bidding({ locale: "zh-CN" });
  const { page } = visitor;
  await act(own, "bid 3");
  await visitor.button("不加倍").waitFor();
  for (const farmer of others) {
    await farmer.until(({ game }) => game.phase === "doubling");
    await act(farmer, "pass");
  }
  // Wherever the layout puts the next turn's buttons, the worst of them comes under the finger.
  await visitor.pressTwice("不加倍", async (spot) => {
    await visitor.button("明牌").evaluate((button, [x, y]) => {
      const box = button.getBoundingClientRect();
      button.style.transform = `translate(${x - box.x - box.width / 2}px, ${y - box.y - box.height / 2}px)`;
      button.style.zIndex = 9;
      button.id = "open";
    }, spot);
    await comesUnder(visitor, "#open")(spot);
  });
  assert.deepEqual(await moves(), ["bid 3", "pass"]);

  // The cards are for quick taps.
  const card = page.locator(".held").last();
  await visitor.press(card);
  assert.equal((await raisedCards(visitor)).length, 1);
  await visitor.hurry();
  await visitor.press(card);
  assert.deepEqual(await raisedCards(visitor), []);

  // The page's time stands still, so that however slow the test is, the tap comes 100 ms after.
  await page.evaluate(() => {
    const now = performance.now() + 600_000;
    performance.now = () => now;
  });
  await visitor.button("菜单").dispatchEvent("click");
  await page.evaluate(() => (window.nextTap = { at: performance.now() + 100 }));
  await visitor.press("关闭");
  assert.equal(await page.getByRole("dialog").count(), 1);
  await page.evaluate(() => (window.nextTap = { at: performance.now() + 400 }));
  await visitor.press("关闭");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await finish();
});

test("a control takes a tap from the moment that it is under the pointer, in real time", async () => {
  const context = await browser.newContext({ locale: "en-GB" });
  const page = await context.newPage();
  await page.goto(server.url);
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Create a table" }).click();
  await dialog.getByRole("button", { name: "Create a table" }).click();
  await dialog.getByRole("textbox", { name: "Nickname" }).fill("Quick");
  await dialog.locator("[type=submit]").last().click();
  await page.getByRole("button", { name: "Add a bot" }).first().click();
  await page.getByText("Bot 2").waitFor();
  await context.close();
});

test("P passes a bid, once; arrows lead into the hand; the result takes the focus", async () => {
  const { visitor, own, others, clients, moves, finish } = await bidding({ device: "desktop" });
  const { page } = visitor;
  const cards = await heldCards(visitor);
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.deepEqual(await raisedCards(visitor), [cards[1]]);

  await page.keyboard.press("p");
  await others[0].until(({ game }) => game.prompt);
  await act(others[0], "bid 3");
  await visitor.button("No double").waitFor();
  await visitor.hurry();
  await page.keyboard.press("p");
  assert.deepEqual(await moves(), ["pass"]);
  assert.ok(own.game.prompt);

  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  await page.waitForFunction(() => document.activeElement.closest(".result"));
  await page.keyboard.press("Escape");
  await visitor.button("Result").waitFor();
  await finish();
});

test("a create that fails keeps its form; wrong values are refused with the reason", async () => {
  const player = await server.addPlayer();
  const visitor = await visit(server, browser, player, "");
  const { page } = visitor;
  await visitor.press("Your profile");
  await visitor.type("Nickname", " ");
  await visitor.press("Save");
  await visitor.sees("Type a nickname");
  await visitor.press("Close");

  await visitor.press("Join a table");
  await visitor.type("Table code", "1234567");
  await visitor.sees("A table code is six digits");
  await visitor.press("Close");

  // The second tap would fall on the dialog that the first opens, or on its backdrop.
  await visitor.pressTwice("Create a table", comesUnder(visitor, ".overlay"));
  await visitor.choose("Game", "Niu Niu");
  await visitor.type("Password", "sesame");
  await visitor.press(page.getByText("Change what hands pay"));
  const times = page.locator(".multipliers input").last();
  await times.clear();
  await times.pressSequentially("1.5");
  await visitor.press("Create a table");
  await visitor.sees("A whole number from 1 to 100");
  assert.equal(await times.inputValue(), "1.5");
  assert.deepEqual(await tablesOf(player), []);

  await times.fill("２");
  await page.route("**/api/tables", (route) => route.abort(), { times: 1 });
  await visitor.press("Create a table");
  await visitor.sees("Check your connection");
  assert.equal(await textIn(visitor, "Password"), "sesame");
  await visitor.pressTwice("Create a table");
  await page.waitForSelector(".seat-card.own");
  const made = (await tablesOf(player)).map(({ hasPassword, rules }) => [
    hasPassword,
    rules.multipliers.no_niu,
  ]);
  assert.deepEqual(made, [[true, 2]]);
  await visitor.leave();
});

test("a new invite seats a tab at the password prompt; chat is sent once and outlasts a reload", async () => {
  const owner = await server.addPlayer("Owner");
  const code = await server.addTable(owner, { game: "doudizhu", password: "sesame" });
  const host = await connect(server, owner, code);
  await host.call("Sit");
  const visitor = await visit(server, browser, await server.addPlayer(), code);
  const { page } = visitor;
  await visitor.sees("This table has a password");
  await visitor.open(`table/${code}?invite=${host.table.invite}`);
  await page.waitForSelector(".seat-card.own");

  await visitor.press("Chat");
  await visitor.type("Say something", "once");
  await page.locator(".chat-form").evaluate((form) => [form.requestSubmit(), form.requestSubmit()]);
  await visitor.sees("once");
  await visitor.press("👍");
  await host.until(() => host.all("Chat").some(({ text }) => text === "👍"));
  assert.deepEqual(
    host.all("Chat").map(({ text }) => text),
    ["once", "👍"],
  );
  await page.reload();
  await visitor.sees("once");
  await Promise.all([visitor.leave(), host.close()]);
});

test("Back closes a dialog, then leaves the page, and never undoes leaving a table", async () => {
  const player = await server.addPlayer();
  const code = await server.addTable(player);
  const visitor = await visit(server, browser, player, "");
  const { page } = visitor;
  const back = () => page.evaluate(() => history.back());
  const toTable = async () => {
    await visitor.open(`table/${code}`);
    await page.waitForSelector(".seat-card.own");
  };
  await toTable();
  await visitor.press("Menu");
  await visitor.press("People");
  await back();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await page.locator(".seat-card.own").count(), 1);
  // A dialog that was closed by its button costs no further Back.
  await visitor.press("Menu");
  await visitor.press("Close");
  await back();
  await visitor.sees("You still have a seat");

  await toTable();
  await visitor.open("history");
  await toTable();
  await visitor.press("Menu");
  await visitor.press("Leave the table");
  await visitor.sees("is still open");
  await back();
  await page.getByRole("heading", { name: "History" }).waitFor();
  await back();
  await page.waitForURL(/as=watch/);
  assert.equal((await tablesOf(player))[0].youSit, false);
  await visitor.leave();
});

test("Back from a replay finds History at the same place, with the pages that were loaded", async () => {
  const choices = { game: "niuniu", seats: 2, hands: 1 };
  const { players, clients } = await seatTable(server, choices, { people: 1, bots: 1 });
  await clients[0].call("Start");
  await clients[0].play(matchIsOver);
  const visitor = await visit(server, browser, players[0], "");
  const { page } = visitor;
  const { token } = players[0];
  const [hand] = (await server.api("GET", "/api/players/me/hands", { token })).hands;
  await page.route(/me\/hands/, (route) => {
    const isFirst = !route.request().url().includes("cursor");
    const hands = Array.from({ length: 20 }, (_, i) => ({ ...hand, id: `${isFirst}${i}` }));
    if (!isFirst) hands[10] = hand;
    return route.fulfill({ json: { hands, next: isFirst ? "second" : null } });
  });
  await visitor.follow("History");
  await visitor.press("More");
  const row = page.locator(`a[href$="${hand.id}"]`);
  await row.evaluate((link) => link.scrollIntoView({ block: "center" }));
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 1000);
  await visitor.press(row);
  await page.waitForSelector(".replay-dock");
  await visitor.press("Back");
  await page.waitForFunction((top) => Math.abs(scrollY - top) <= 1, top);
  await Promise.all([visitor.leave(), closeAll(clients)]);
});
