// What most players do, in any browser and either language. Each step goes on from the last.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Club } from "../../support/clubs.mjs";
import { closeAll, eagerMove, matchIsOver, seatTable } from "../../support/players.mjs";
import { startServer } from "../../support/server.mjs";
import { eventually } from "../../support/wire.mjs";
import { Person, SIDEWAYS, UPRIGHT } from "./person.mjs";

const NAME = "Heron";
const HAND_MS = 180_000;

// These run in the page.

const ownCards = () => [...document.querySelectorAll(".held")].map((card) => card.dataset.card);

/** Which of a turn's buttons is next, from the end: the hint while no card is raised, else the last. */
function nextButton() {
  if (document.querySelector(".standings")) return "none";
  const buttons = [...document.querySelectorAll(".actions button")];
  const hint = buttons.findIndex((button) => /^(Hint|提示)$/.test(button.textContent));
  const wantsHint =
    hint >= 0 &&
    document.querySelector(".held") &&
    !document.querySelector(".held[aria-pressed=true]");
  return buttons.length > 0 && (wantsHint ? hint - buttons.length : -1);
}

function shownScores() {
  const cell = (row, part) => row.querySelector(part).textContent.replace("−", "-");
  const rows = [...document.querySelectorAll(".standings li")];
  return Object.fromEntries(rows.map((row) => [cell(row, ".name"), Number(cell(row, ".points"))]));
}

function filesOf(part) {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  return loaded.filter((name) => name.includes(`/${part}-`)).length;
}

const yielding = (legal) => (legal.includes("pass") ? "pass" : eagerMove(legal));

export async function testMainJobs(name, launch) {
  // Hints run the bots' network, which is many times slower under the sanitizers.
  const binary = process.env.PAIZHUO_RELEASE_BIN;
  const [server, browser] = await Promise.all([startServer({ binary }), launch()]);
  const person = new Person(browser, name);
  const open = (route) => person.open(`${server.url}/#/${route}`);
  after(() => Promise.all([browser.close(), server.stop()]));
  let hasFailed = false;
  const step = (title, body) =>
    test(title, async (t) => {
      if (hasFailed) return t.skip("an earlier step failed");
      hasFailed = true;
      await body();
      await person.assertNoFaults();
      hasFailed = false;
    });
  let clients;
  let playing;
  let record;

  async function followInvite(choices, people) {
    const settings = { hands: 1, turnSeconds: 300, ...choices };
    ({ clients } = await seatTable(server, settings, { people }));
    const [host] = clients;
    await host.call("SetPassword", "tea");
    await host.until(({ table }) => table.hasPassword);
    await open(`table/${host.table.code}?invite=${host.table.invite}`);
  }

  async function getDealt() {
    const [host] = clients;
    const ownSeat = () => host.table.seats.find((seat) => seat?.name === NAME);
    await host.until(ownSeat);
    await person.shoot(`${host.table.game}-room`);
    await person.press(".start-controls .primary");
    await host.until(() => ownSeat().ready);
    await host.call("Start");
    playing = Promise.all(clients.map((client) => client.play(matchIsOver, yielding)));
    await person.finds(".actions");
    await person.shoot(`${host.table.game}-dealt`);
  }

  async function playOut() {
    await eventually(async () => {
      const next = await person.until(nextButton);
      if (next !== "none") await person.pressIfThere(".actions button", next);
      return next === "none";
    }, HAND_MS);
    await playing;
    record = await server.api("GET", `/api/hands/${clients[0].game.id}`);
    await closeAll(clients);
    const scores = record.players.flatMap((each, seat) =>
      each ? [[each.name, record.scores[seat]]] : [],
    );
    assert.deepEqual(await person.run(shownScores), Object.fromEntries(scores));
    await person.shoot(`${record.game}-result`);
  }

  async function assertDealChecked() {
    // On a very busy machine a seed can miss its three seconds, and the badge must then say so.
    const seat = record.players.findIndex((player) => player?.name === NAME);
    const verdict = record.deal.playerSeeds[seat] === null ? "unseeded" : "verified";
    await person.press(`.fair-badge.${verdict}`);
    assert.match((await person.finds(".command"))[0], RegExp(`--lock ${record.deal.lock} `));
  }

  step(`a newcomer joins by link in ${name} ${browser.version}`, async () => {
    await person.hold(UPRIGHT);
    await followInvite({ game: "doudizhu", rules: { bidding: "points" } }, 2);
    await person.press(".text-input");
    await person.type(NAME);
    await person.shoot("doorstep");
    await person.press("button[type=submit]");
    await getDealt();
  });

  step("a reload in mid-hand keeps the seat and the cards", async () => {
    const cards = await person.run(ownCards);
    assert.equal(cards.length, 17);
    await person.reload();
    await person.finds(".actions");
    assert.deepEqual(await person.run(ownCards), cards);
  });

  step("a hand of Dou Dizhu, upright, ends with the server's scores", playOut);

  step("the page checks the deal", async () => {
    await assertDealChecked();
    await person.shoot("fair-deal");
  });

  step("the replay steps through the hand", async () => {
    const isAt = (seq) => document.querySelector(".timeline input").value === `${seq}`;
    await open(`hand/${record.id}`);
    await person.finds(".timeline");
    await person.until(isAt, 0);
    await person.press(".replay-buttons button");
    await person.until(isAt, 1);
    await person.press(".timeline");
    const seq = await person.until(() => {
      const { value } = document.querySelector(".timeline input");
      return value !== "1" && value;
    });
    assert.ok(Math.abs(seq - record.moves.length / 2) <= 1, `the middle is not move ${seq}`);
    await person.finds(".board .card");
    await person.shoot("replay");
  });

  step(
    "a hand of Niu Niu, sideways, ends with the server's scores and a checked deal",
    async () => {
      await person.hold(SIDEWAYS);
      await followInvite({ game: "niuniu", seats: 6 }, 5);
      await getDealt();
      await playOut();
      await assertDealChecked();
    },
  );

  step("the cookie brings the player back once storage is cleared", async () => {
    const { id } = record.players.find((player) => player?.name === NAME);
    // On the icon no script runs that could write the player back.
    await person.open(await person.run(() => document.querySelector("link[rel=icon]").href));
    assert.ok(await person.run(() => localStorage.length));
    await person.run(() => localStorage.clear());
    await open("");
    await person.finds(".way-back");
    await person.until((own) => JSON.stringify({ ...localStorage }).includes(own), id);
    await person.shoot("lobby");
  });

  step("a club's page loads when it is wanted, with its styles", async () => {
    const club = await Club.found(server, { owner: await server.addPlayer() });
    await club.join(await person.run(() => JSON.parse(localStorage["paizhuo:/:player"])));
    assert.equal(await person.run(filesOf, "club"), 0);
    await person.run((id) => (location.hash = `#/club/${id}`), club.id);
    await person.finds(".club-tables");
    await person.sees(club.name);
    assert.equal(await person.run(filesOf, "club"), 2);
    const display = () => getComputedStyle(document.querySelector(".club-tables")).display;
    assert.equal(await person.run(display), "grid");
    await person.shoot("club");
  });
}
