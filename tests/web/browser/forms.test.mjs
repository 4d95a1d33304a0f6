// Dou Dizhu for two, for four, with wild cards and lightly shuffled, from the lobby to the replay.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, matchIsOver, seatTable, startMatch } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { launch } from "./browser.mjs";
import { CORNER, heldCards, nextTurn, raisedCards } from "./hands.mjs";
import { visit } from "./tables.mjs";

const [server, browser] = await Promise.all([startServer(), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const choicesOf = (seats, rules) => ({
  game: "doudizhu",
  seats,
  hands: 1,
  turnSeconds: 300,
  rules: { bidding: "random", ...rules },
});

/** Tables are dealt until the landlord's view `suits`, and the visitor is then about to lead. */
async function leadWith(choices, suits) {
  for (;;) {
    const { code, clients } = await seatTable(server, choices, { people: choices.seats });
    await startMatch(clients);
    const own = clients[clients[0].game.landlord];
    if (suits(own.game)) {
      const visitor = await visit(server, browser, own.player, code);
      await visitor.page.waitForSelector(".actions");
      return { visitor, own, finish: () => Promise.all([visitor.leave(), closeAll(clients)]) };
    }
    await closeAll(clients);
  }
}

const FORMS = [
  ["Dou Dizhu for two", 2, {}],
  ["Dou Dizhu for four (light shuffle)", 4, { shuffle: "light" }],
  ["Wild Dou Dizhu", 3, { wild: "one" }],
  ["Double wild Dou Dizhu (light shuffle)", 3, { wild: "two", shuffle: "light" }],
];

for (const [title, seats, rules] of FORMS) {
  test(`${title}: a hand is verified, replayed and listed under that name`, async () => {
    const table = await seatTable(server, choicesOf(seats, rules), { people: seats });
    const [own, ...others] = table.clients;
    const visitor = await visit(server, browser, own.player, table.code);
    const { page } = visitor;
    await visitor.press("Start");
    const played = others.map((client) => client.play(matchIsOver));
    // The page makes the first move that it can, and the player's other connection the rest.
    if (await nextTurn(visitor)) {
      const { turn, legal } = await own.until(({ game }) => game?.prompt);
      if (legal.length > 1) await visitor.press("Hint");
      await visitor.press(page.locator(".actions > .button").last());
      const hasMoved = own.until(({ game }) => game.prompt?.turn !== turn);
      const choice = page.locator(".readings div button").first();
      if (
        await Promise.race([
          hasMoved.then(() => false),
          choice.waitFor().then(
            () => true,
            () => false,
          ),
        ])
      )
        await visitor.press(choice);
      await hasMoved;
    }
    await Promise.all([own.play(matchIsOver), ...played]);
    const badge = page.locator(".fair-badge:not(.pending)");
    assert.match(await badge.getAttribute("class"), /\bverified/);

    await visitor.open("history");
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    await visitor.press(page.locator("a.table-row"));
    await page.waitForSelector(".replay-dock");
    assert.match(await badge.getAttribute("class"), /\bverified/);
    assert.equal(await page.locator(".open-hand").count(), seats - 1);
    await Promise.all([visitor.leave(), closeAll(table.clients)]);
  });
}

test("cards with several readings are played only as the one that is tapped", async () => {
  const wildIn = ({ cards, wild }) => cards.filter((card) => wild.includes(card[0]));
  const { visitor, own, finish } = await leadWith(
    choicesOf(3, { wild: "two" }),
    (view) => wildIn(view).length >= 2,
  );
  const { page } = visitor;
  const wild = wildIn(own.game);
  assert.deepEqual((await heldCards(visitor)).slice(0, wild.length).sort(), [...wild].sort());
  const plain = own.game.cards.filter((card) => card.length > 1 && !wild.includes(card));
  const [low, high] = [plain[0], plain.at(-1)];
  // Two wild cards make a trio of either plain card, and the other comes along.
  for (const card of [wild[0], wild[1], low, high])
    await visitor.press(page.locator(`.held[data-card="${card}"]`), CORNER);
  await visitor.press("Play");
  const readings = page.locator(".readings div button");
  await readings.first().waitFor();
  assert.equal(await readings.count(), 2);
  await visitor.assertAccessible("the choice of a reading");
  assert.equal(own.game.toBeat, null);
  await visitor.press(readings.last());
  const { kind, key } = await own.until(({ game }) => game.toBeat);
  assert.deepEqual([kind, key], ["trio_single", high[0]]);
  await page.waitForSelector(".own-front .laid");
  assert.equal(await page.locator(".own-front .laid .wild").count(), 2);
  await finish();
});

test("of two cards with one name, one is raised and played, and the other stays down", async () => {
  const twinIn = ({ cards }) => cards.find((card, i) => cards.indexOf(card) < i);
  const { visitor, own, finish } = await leadWith(choicesOf(4), twinIn);
  const twin = twinIn(own.game);
  await visitor.press(visitor.page.locator(`.held[data-card="${twin}"]`).last(), CORNER);
  assert.deepEqual(await raisedCards(visitor), [twin]);
  await visitor.press("Play");
  await visitor.page.waitForSelector(".own-front .laid");
  assert.equal((await heldCards(visitor)).length, 32);
  assert.deepEqual(await raisedCards(visitor), []);
  await finish();
});

test("quick start and the create form make a table of the form that was chosen", async () => {
  const player = await server.addPlayer("Chooser");
  const visitor = await visit(server, browser, player, "", { locale: "zh-CN" });
  await visitor.press("更多模式");
  await visitor.choose("模式", "二人");
  await visitor.press("快速开始");
  await visitor.page.getByText("二人斗地主").first().waitFor({ state: "attached" });

  await visitor.open();
  await visitor.press("创建房间");
  await visitor.choose("模式", "天地癞子");
  await visitor.press(visitor.page.getByRole("checkbox", { name: /不洗牌/ }));
  await visitor.choose("模式", "四人");
  await visitor.press("创建房间");
  await visitor.sees("四人斗地主（不洗牌）");
  assert.equal(await visitor.page.locator(".seat-card").count(), 4);
  await visitor.leave();
});
