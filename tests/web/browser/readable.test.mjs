// What a table must keep readable and in sight, also where Chromium imitates an app's own browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, eagerMove, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch } from "./browser.mjs";
import { dealTo, visit } from "./tables.mjs";

const server = await startServer();
const browser = await launch();
after(async () => {
  await browser.close();
  await server.stop();
});

const PHONE = { device: "portrait", locale: "en-GB" };

/** How much of the last such element is nearly white. */
async function lightShare(page, selector) {
  const picture = (await page.locator(selector).last().screenshot()).toString("base64");
  return page.evaluate(async (png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    return data.filter((level, at) => at % 4 === 1 && level > 200).length / (data.length / 4);
  }, picture);
}

test("forced dark mode leaves the cards and the QR code readable", async () => {
  const { visitor, finish } = await dealTo(server, browser, PHONE);
  const { page } = visitor;
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setAutoDarkModeOverride", { enabled: true });
  // With no preference for dark, Chromium darkens a page even though it objects.
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    assert.ok((await lightShare(page, ".hand .card.black")) > 0.4, colorScheme);
    const small = await lightShare(page, ".card-row .card");
    assert.ok(small < 0.9, "a small card keeps its ink");
    await visitor.press("Menu");
    await visitor.press("Invite friends");
    assert.ok((await lightShare(page, ".qr-code")) > 0.4, colorScheme);
    assert.equal((await lightShare(page, ".dialog")) > 0.5, colorScheme === "dark");
    await visitor.press("Close");
  }
  await finish();
});

test("the board turns with the phone, though the window tells its old size", async () => {
  const { visitor, finish } = await dealTo(server, browser, PHONE);
  const { page } = visitor;
  await page.evaluate(() => Object.assign(window, { innerWidth: 390, innerHeight: 844 }));
  await page.setViewportSize({ width: 844, height: 390 });
  assert.equal(await page.evaluate(() => window.innerWidth), 390);
  await page.waitForSelector(".stage.landscape");
  await finish();
});

test("the chat says when it is your turn, and leads back to it", async () => {
  const { visitor, own, others, finish } = await dealTo(server, browser, PHONE);
  const summons = visitor.page.getByRole("dialog").getByRole("button", { name: /^Your turn/ });
  const move = async (client, choose) => {
    const { turn, legal } = await client.until(({ game }) => game.prompt);
    await client.call("Act", turn, choose(legal));
  };
  await move(own, (legal) => legal[0]);
  await visitor.page.waitForSelector(".own-front .laid");
  await visitor.press("Chat");
  await visitor.type("Say something", "Half a thou");
  assert.equal(await summons.count(), 0);
  for (const other of others) await move(other, () => "pass");
  await summons.getByRole("timer").waitFor();
  await visitor.press(summons);
  await visitor.page.waitForSelector(".dialog", { state: "detached" });
  await visitor.press("Chat");
  assert.equal(await visitor.page.locator(".chat-form input").inputValue(), "Half a thou");
  await finish();
});

test("the chat's last line stays in sight when the phone is turned", async () => {
  const { visitor, others, finish } = await dealTo(server, browser, PHONE);
  for (const other of others)
    for (const word of ["one", "two"]) await other.call("Say", `${word} `.repeat(30).trim());
  await others[0].call("Say", "The last line");
  await visitor.press("Chat, 5 unread");
  await visitor.page.setViewportSize({ width: 667, height: 320 });
  await visitor.page.waitForFunction(() => {
    const line = document.querySelector(".chat-log li:last-child bdi");
    const { left, bottom } = line.getBoundingClientRect();
    return innerHeight === 320 && document.elementFromPoint(left + 2, bottom - 2) === line;
  });
  await finish();
});

/** A finished hand, bid at 3, in which the landlord and the farmer after them have doubled. */
async function finishedHand() {
  const rules = { bidding: "points", doubling: "together", base: 100, cap: 8 };
  const { code, players, clients } = await seatTable(server, { game: "doudizhu", hands: 1, rules });
  await startMatch(clients);
  const choose =
    (seat) =>
    (legal, { phase, landlord }) => {
      if (phase === "bidding") return "bid 3";
      if (phase === "doubling") return seat === (landlord + 2) % 3 ? "pass" : "double";
      return eagerMove(legal);
    };
  await Promise.all(clients.map((client, seat) => client.play(matchIsOver, choose(seat))));
  await closeAll(clients);
  return { code, player: players[0], game: clients[0].game };
}

test("the chips of a result multiply to what each farmer paid", async () => {
  const { code, player, game } = await finishedHand();
  const visitor = await visit(server, browser, player, code);
  await visitor.page.waitForSelector(".hand-result");
  const lines = await visitor.page.$$eval(".hand-result .chips", (all) =>
    all.map((line) => [...line.querySelectorAll(".chip")].map((chip) => chip.textContent)),
  );
  const figure = (chip) => Number(chip.split("×")[1]);
  const paid = lines.map((chips) => {
    const sum = chips.findIndex((chip) => chip.startsWith("="));
    const product = chips.slice(0, sum).reduce((all, chip) => all * figure(chip), 1);
    assert.equal(figure(chips[sum]), product, chips.join(" "));
    return 100 * figure(chips.at(-1));
  });
  const farmers = [2, 1].map((step) => Math.abs(game.result.scores[(game.landlord + step) % 3]));
  assert.deepEqual(paid, farmers);
  assert.equal(lines[1].at(-1), "Capped at ×8");
  await visitor.leave();
});

test("a replay is dragged from anywhere, and its record can be copied where downloads are dropped", async () => {
  const { player, game } = await finishedHand();
  const options = { acceptDownloads: false, permissions: ["clipboard-read"] };
  const visitor = await visit(server, browser, player, "", options);
  const { page } = visitor;
  await visitor.open(`hand/${game.id}`);
  await page.waitForSelector(".graph");
  // As on iOS, the native slider takes no touch beside its thumb.
  const native = page.getByRole("slider");
  await native.evaluate((input) => input.style.setProperty("pointer-events", "none"));
  const { x, y, width, height } = await page.locator(".track").boundingBox();
  const at = (move) => ({ x: x + (width * move) / game.seq, y: y + height / 2 });
  await visitor.drag([game.seq - 1, game.seq / 2, 3].map(at));
  await page.waitForFunction(() => document.querySelector(".timeline input").value === "3");

  await page.locator(".fair-badge").dispatchEvent("click");
  await visitor.button("Download the record").click();
  await visitor.button("Copy the text").click();
  await visitor.sees("Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(JSON.parse(copied), await server.api("GET", `/api/hands/${game.id}`));
  await visitor.leave();
});

test("a guest is told to press the button that is there, and rules read without headings", async () => {
  const rules = { banker: "fixed", ranking: "full" };
  const { code, players, clients } = await seatTable(server, { game: "niuniu", hands: 1, rules });
  await startMatch(clients);
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  const guest = await visit(server, browser, players[1], code);
  await guest.sees("Press “Play again” when you are ready");
  await guest.press("Menu");
  const chips = await guest.page.locator(".dialog .chip").allTextContents();
  assert.deepEqual(chips.slice(0, 2), ["The host banks", "All special hands"]);
  await Promise.all([guest.leave(), closeAll(clients)]);
});
