// Every form of Dou Dizhu from end to end, for any kind of server that can be killed and started.
import assert from "node:assert/strict";
import { test } from "node:test";
import { paizhuo } from "./cli.mjs";
import { Club } from "./clubs.mjs";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "./players.mjs";

/** From docs/rules.md: each with its seats, its options, its deck, and the cards of each player. */
export const FORMS = [
  ["doudizhu", 3, "off", 54, 17],
  ["doudizhu-2", 2, "off", 46, 17],
  ["doudizhu-4", 4, "off", 108, 25],
  ["doudizhu-wild", 3, "one", 54, 17],
  ["doudizhu-wild2", 3, "two", 54, 17],
].flatMap(([id, seats, wild, deckSize, dealt]) => [
  { id, seats, rules: { shuffle: "full", wild }, deckSize, dealt },
  { id: `${id}-light`, seats, rules: { shuffle: "light", wild }, deckSize, dealt },
]);

export function choicesFor(id, rules = {}) {
  const form = FORMS.find((each) => each.id === id);
  return { game: "doudizhu", seats: form.seats, rules: { ...form.rules, ...rules } };
}

/** One person and bots, up to the person's second turn to play or the end of the hand. */
async function beginHand(server, { id, seats, dealt }) {
  const choices = { ...choicesFor(id, { bidding: "random" }), hands: 1, turnSeconds: 300 };
  const { code, clients } = await seatTable(server, choices, { people: 1, bots: seats - 1 });
  const [client] = clients;
  assert.equal(client.table.form, id);
  await startMatch(clients);
  const { landlord, cards, kitty } = client.all("Game")[0];
  assert.equal(cards.length, dealt + (landlord === 0 ? kitty.length : 0));
  await client.until(({ game }) => game.prompt || game.result);
  const { prompt } = client.game;
  if (prompt) await client.call("Act", prompt.turn, prompt.legal[0]);
  await client.until(
    ({ game }) => game.result || (game.prompt?.turn ?? prompt.turn) !== prompt.turn,
  );
  return { code, client };
}

export function testForms(server) {
  test("a hand of each form outlasts a kill, is finished, and verifies", async () => {
    const begun = await Promise.all(FORMS.map((form) => beginHand(server, form)));
    await server.kill();
    await server.start();
    const finish = async ({ id, seats, deckSize }, index) => {
      const { code, client: before } = begun[index];
      const client = await connect(server, before.player, code);
      await client.until(({ game }) => game);
      const clockless = ({ prompt, ...game }) => ({ ...game, msLeft: 0, legal: prompt?.legal });
      assert.deepEqual(clockless(client.game), clockless(before.game));
      await client.play(matchIsOver);
      await client.close();

      const record = await server.api("GET", `/api/hands/${client.game.id}`);
      assert.equal(record.deal.deckSize, deckSize);
      assert.equal(record.players.length, seats);
      assert.deepEqual(record.scores, client.game.result.scores);
      const { status, stdout, stderr } = paizhuo(["verify", "-"], JSON.stringify(record));
      assert.equal(status, 0, stderr);
      assert.ok(stdout.includes(`hand of ${id} hold`), stdout);

      const { hands } = await server.api("GET", "/api/players/me/hands", client.player);
      const { stats } = await server.api("GET", "/api/players/me/stats", client.player);
      for (const rows of [hands, stats])
        assert.deepEqual(
          rows.map(({ game, form }) => [game, form]),
          [["doudizhu", id]],
        );
    };
    await Promise.all(FORMS.map(finish));
  });

  test("quick start joins only a table of the same form", async () => {
    const ask = async (body) =>
      server.api("POST", "/api/quick-start", { ...(await server.addPlayer()), body });
    const codes = [];
    for (const { id } of FORMS) {
      const { code, form } = await ask(choicesFor(id));
      assert.equal(form, id);
      codes.push(code);
    }
    assert.equal(new Set(codes).size, FORMS.length);
    for (const [index, { id }] of FORMS.entries())
      assert.equal((await ask(choicesFor(id))).code, codes[index]);
    assert.equal((await ask({ game: "doudizhu" })).code, codes[0]);
  });

  test("statistics and a club's standings keep the forms apart", async () => {
    const club = await Club.gather(server);
    const points = {};
    for (const id of ["doudizhu", "doudizhu-light", "doudizhu-2"]) {
      const choices = { ...choicesFor(id, { bidding: "random" }), hands: 1 };
      const client = await club.seat(club.member, await club.addTable(club.member, choices));
      for (let bots = 1; bots < choices.seats; bots++) await client.call("AddBot", "easy");
      await startMatch([client]);
      await client.play(matchIsOver);
      points[id] = client.game.result.scores[0];
      await closeAll([client]);
    }
    const lineIn = async (form) => {
      const { standings } = await club.ask(club.member, "GET", `/standings?game=${form}`);
      const line = standings.find(({ id }) => id === club.member.id);
      return [line?.hands ?? 0, line?.points ?? 0];
    };
    for (const id in points) assert.deepEqual(await lineIn(id), [1, points[id]]);
    assert.deepEqual(await lineIn("doudizhu-4"), [0, 0]);
    assert.deepEqual(await lineIn(""), [3, Object.values(points).reduce((a, b) => a + b)]);
    const { stats } = await server.api("GET", "/api/players/me/stats", club.member);
    assert.deepEqual(Object.fromEntries(stats.map((row) => [row.form, row.points])), points);
    const { matches } = await club.ask(club.member, "GET", "/matches");
    assert.deepEqual(
      matches.map(({ game, form }) => [game, form]).reverse(),
      Object.keys(points).map((id) => ["doudizhu", id]),
    );
  });
}
