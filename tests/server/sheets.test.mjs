// What is told about a table or a match to those who are not at it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serverWithLongMatch } from "../support/data.mjs";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { byId, wholeSheet } from "../support/sheets.mjs";
import { eventually } from "../support/wire.mjs";

const server = await startServer();
after(() => server.stop());

const playOut = (clients) => Promise.all(clients.map((client) => client.play(matchIsOver)));
const ownTables = async (player) =>
  (await server.api("GET", "/api/players/me/tables", player)).tables.map((each) => [
    each.code,
    each.youSit,
  ]);

test("a sheet has one line for a person, under their name of today, and no passed-out deal", async () => {
  const { players, clients } = await seatTable(server, { game: "doudizhu", hands: 1 });
  await startMatch(clients);
  const { matchId } = clients[0].table;
  const passedOut = clients[0].game.id;
  const dealtAgain = ({ game }) => game.id !== passedOut;
  await Promise.all(clients.map((client) => client.play(dealtAgain, () => "pass")));
  const empty = { standings: [], hands: [], next: null };
  assert.deepEqual(await server.api("GET", `/api/matches/${matchId}`), empty);
  assert.deepEqual(await server.api("GET", `/api/matches/${"0".repeat(32)}`), empty);
  await playOut(clients);
  const { game, table } = clients[0];
  await clients[1].call("Stand");
  await closeAll(clients);
  await server.api("PATCH", "/api/players/me", { ...players[1], body: { name: "Player 1" } });

  const { standings, hands } = await wholeSheet(server, matchId);
  const expected = byId(table.standings);
  expected[players[1].id].name = "Player 1";
  assert.deepEqual(byId(standings), expected);
  assert.deepEqual(
    hands.map(({ id, players, scores }) => [id, players, scores]),
    [[game.id, players.map(({ id, name }) => ({ id, name, bot: false })), game.result.scores]],
  );
  const history = await server.api("GET", "/api/players/me/hands", players[2]);
  assert.deepEqual(
    history.hands.map(({ id, matchId, seat }) => [id, matchId, seat]),
    [[game.id, matchId, 2]],
  );
  assert.deepEqual((await server.api("GET", `/api/hands/${passedOut}`)).scores, [0, 0, 0]);
});

test("whoever may not enter learns only that, and sees no sheet unless they played", async () => {
  const { code, players, clients } = await seatTable(
    server,
    { game: "niuniu", hands: 1 },
    { people: 2 },
  );
  const [host] = clients;
  const watcher = await server.addPlayer("Watcher");
  const watching = await connect(server, watcher, code);
  await startMatch(clients);
  await playOut(clients);
  const path = `/api/matches/${host.table.matchId}`;
  /** For the owner, the other player, the watcher and nobody: the table's name, and the sheet's status. */
  async function told() {
    const answers = [];
    for (const asker of [...players, watcher, undefined]) {
      const { name } = await server.api("GET", `/api/tables/${code}`, asker);
      answers.push(
        `${name ? "table" : "door"} ${(await server.request("GET", path, asker)).status}`,
      );
    }
    return answers.join(", ");
  }
  assert.equal(await told(), "table 200, table 200, table 200, table 200");

  await host.call("Lock", true);
  await watching.until(({ closed }) => closed);
  assert.equal(await told(), "table 200, table 200, door 403, door 403");
  assert.deepEqual(await server.api("GET", `/api/tables/${code}`, watcher), {
    code,
    hasPassword: false,
    locked: true,
  });
  assert.equal((await server.request("GET", path, watcher)).body.error.code, "forbidden");

  await host.call("Lock", false);
  await host.call("SetPassword", "sesame");
  assert.deepEqual(await server.api("GET", `/api/tables/${code}`), {
    code,
    hasPassword: true,
    locked: false,
  });
  const again = await connect(server, watcher, code, { query: "&password=sesame" });
  assert.equal(await told(), "table 200, table 200, table 200, door 403");

  await host.call("SetPassword", "");
  for (const { id } of [players[1], watcher]) await host.call("Remove", id);
  assert.equal(await told(), "table 200, door 200, door 403, table 200");
  for (const wrong of [path, `/api/tables/${code}`])
    assert.equal((await server.request("GET", wrong, { token: "nonsense" })).status, 401);
  await closeAll([...clients, again]);
});

test("a player's tables are those where they sit or are the owner, at this moment", async () => {
  const [owner, guest] = [await server.addPlayer(), await server.addPlayer()];
  const older = await server.addTable(guest);
  const code = await server.addTable(owner);
  assert.deepEqual(await ownTables(owner), [[code, false]]);
  const [host, client] = [await connect(server, owner, code), await connect(server, guest, code)];
  assert.deepEqual(await ownTables(guest), [[older, false]]);
  for (const leave of [
    () => client.call("Stand"),
    () => host.call("Kick", 0),
    () => host.call("Remove", guest.id),
  ]) {
    await client.call("Sit");
    assert.deepEqual(await ownTables(guest), [
      [code, true],
      [older, false],
    ]);
    await leave();
    assert.deepEqual(await ownTables(guest), [[older, false]]);
  }
  await closeAll([host, client]);

  const codes = [];
  for (let i = 0; i < 51; i++) codes.unshift([await server.addTable(owner), false]);
  assert.deepEqual(await ownTables(owner), codes.slice(0, 50));
  assert.equal((await server.request("GET", "/api/players/me/tables")).status, 401);
});

test("quick start passes over ordinary tables, and those that removed the player", async () => {
  const quickStart = async (player) =>
    (await server.api("POST", "/api/quick-start", { ...player, body: { game: "niuniu" } })).code;
  const open = await seatTable(server, { game: "niuniu", private: false }, { people: 1 });
  const [first, pest, third] = await Promise.all([1, 2, 3].map(() => server.addPlayer()));
  const code = await quickStart(first);
  assert.notEqual(code, open.code);
  const host = await connect(server, first, code);
  await host.call("Sit");
  assert.equal(await quickStart(pest), code);
  await connect(server, pest, code);
  await host.call("Remove", pest.id);
  assert.equal(await quickStart(third), code);
  assert.ok(![code, open.code].includes(await quickStart(pest)));

  const listed = async () =>
    (await server.api("GET", "/api/tables")).tables.map((each) => each.code);
  assert.deepEqual(await listed(), [code, open.code]);
  await closeAll([host, ...open.clients]);
  await eventually(async () => (await listed()).length === 0);
});

test("the largest sheet there can be comes whole, in pages", async (t) => {
  const name = "😀".repeat(24);
  const long = await serverWithLongMatch({ seats: 10, lines: 250, name, score: -(2 ** 50) });
  t.after(() => long.server.stop());
  const { standings, hands } = await wholeSheet(long.server, long.matchId, long.player);
  assert.equal(standings.length, 250);
  assert.deepEqual(
    hands.map(({ finishedAt }) => finishedAt - hands[0].finishedAt),
    [...Array(1000).keys()],
  );
  const wrong = await long.server.request("GET", `/api/matches/${long.matchId}?cursor=x`);
  assert.equal(wrong.status, 400);
});

test("a long replay comes whole, and the longest would fit an answer", async () => {
  const { clients } = await seatTable(server, { game: "doudizhu", hands: 1 });
  await startMatch(clients);
  const slowly = (legal, { phase, toBeat }) => {
    if (phase !== "playing") return legal.find((move) => move !== "pass");
    return toBeat ? "pass" : legal.find((move) => move.length === "play 3".length);
  };
  await Promise.all(clients.map((client) => client.play(matchIsOver, slowly)));
  const { id, seq } = clients[0].game;
  const { frames } = await server.api("GET", `/api/hands/${id}/replay`);
  assert.equal(frames.length, seq + 1);
  // A hand has at most 200 moves. The quarter is for frames that show longer plays.
  const longest = Math.max(...frames.map((frame) => JSON.stringify(frame).length));
  assert.ok(201 * 1.25 * longest < 256 * 1024, `a frame has ${longest} bytes`);
});
