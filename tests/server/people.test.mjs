// Scores and rights follow people: through leaving, removal, new rules and a restart.
// What takes minutes to happen is in tests/table/people_test.c.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { eventually } from "../support/wire.mjs";

const server = await startServer();
after(() => server.stop());

const DOUDIZHU = { game: "doudizhu", hands: 1, turnSeconds: 300, rules: { bidding: "random" } };
const NIUNIU = { game: "niuniu", hands: 1, turnSeconds: 300 };
const visit = async (code, options, name = "Guest") =>
  connect(server, await server.addPlayer(name), code, options);
const playUntil = (clients, done) => Promise.all(clients.map((client) => client.play(done)));
const played = (hands) => (client) => client.table.handsPlayed >= hands;
const ledger = ({ table }) => Object.fromEntries(table.standings.map((s) => [s.id, s.score]));

async function closedWith(client, code) {
  await client.until(({ closed }) => closed);
  assert.match(client.closeError.message, new RegExp(`${code}: `));
}

/** Each player's total, summed from the records of the hands that this client saw end. */
async function totalsFromRecords(client) {
  const totals = {};
  const finished = client.all("Game").filter(({ result }) => result);
  for (const id of new Set(finished.map((game) => game.id))) {
    const { players, scores } = await server.api("GET", `/api/hands/${id}`);
    for (const [seat, player] of players.entries())
      if (player) totals[player.id] = (totals[player.id] ?? 0) + scores[seat];
  }
  return totals;
}

test("the result stands when its winner leaves, and a newcomer gets none of it", async () => {
  const { code, clients } = await seatTable(server, DOUDIZHU);
  await startMatch(clients);
  await playUntil(clients, matchIsOver);
  const { standings, dealt } = clients[0].table;
  const winner = clients.find(({ player }) => player.id === standings[0].id);
  const seat = winner.table.you;
  assert.deepEqual(ledger(winner), await totalsFromRecords(winner));
  await winner.call("Stand");
  await winner.close();

  const namesake = await visit(code, {}, winner.player.name);
  assert.equal(await namesake.call("Sit"), seat);
  assert.deepEqual([namesake.table.standings, namesake.table.dealt], [standings, dealt]);
  assert.deepEqual([namesake.table.seats[seat].score, namesake.game.cards], [0, []]);
  await closeAll([...clients, namesake]);
});

test("the ledger has everyone who played, also after a restart", async () => {
  const { code, clients } = await seatTable(
    server,
    { ...NIUNIU, hands: 3 },
    { people: 4, bots: 1 },
  );
  await startMatch(clients);
  await clients[2].call("Stand");
  await clients[3].call("Stand");
  await clients[0].call("Kick", 4);
  await playUntil(clients.slice(0, 2), matchIsOver);
  const totals = await totalsFromRecords(clients[0]);
  assert.deepEqual(clients[0].table.standings.map(({ hands }) => hands).sort(), [1, 1, 1, 3, 3]);
  assert.deepEqual(ledger(clients[0]), totals);

  await server.kill();
  await server.start();
  const back = await connect(server, clients[3].player, code);
  assert.deepEqual(ledger(back), totals);
  await back.close();
});

test("a match waits when a seat empties, and goes on with a bot or is ended", async () => {
  const { clients } = await seatTable(server, { ...DOUDIZHU, hands: 9 });
  const [host, friend, leaver] = clients;
  await startMatch(clients);
  await leaver.call("Stand");
  await playUntil([host, friend], ({ table }) => table.waitingFor);
  assert.deepEqual([host.table.state, host.table.waitingFor], ["playing", []]);

  await host.call("AddBot", "easy");
  await host.until(({ game }) => !game.result);
  await host.call("EndMatch");
  assert.ok(host.table.ending);
  await playUntil([host, friend], matchIsOver);
  assert.deepEqual([host.table.handsPlayed, host.table.standings.length], [2, 4]);
  assert.deepEqual(ledger(host), await totalsFromRecords(host));
  await closeAll(clients);
});

test("the table says for whom it waits, and deals when they are back", async () => {
  const { code, clients } = await seatTable(server, { ...DOUDIZHU, hands: 9 });
  await startMatch(clients);
  const absent = clients.pop();
  await absent.call("AutoPlay", true);
  await absent.close();
  await clients[0].until(({ table }) => !table.seats[2].online);
  await playUntil(clients, ({ table }) => table.waitingFor);
  assert.deepEqual(clients[0].table.waitingFor, [2]);
  const back = await connect(server, absent.player, code);
  await back.until(({ game }) => game?.number === 2);
  await closeAll([...clients, back]);
});

test("someone removed in mid-hand hears nothing more, and stays out until admitted", async () => {
  const password = "sesame";
  const { code, clients } = await seatTable(
    server,
    { ...NIUNIU, password },
    { query: `&password=${password}` },
  );
  const [host, friend, pest] = clients;
  const invite = { query: `&invite=${host.table.invite}` };
  await startMatch(clients);
  const secondTab = await connect(server, pest.player, code);
  await host.call("Remove", pest.player.id);
  await host.call("Remove", pest.player.id);
  for (const tab of [pest, secondTab]) {
    await closedWith(tab, "removed");
    assert.ok(!JSON.stringify(tab.events).includes(host.table.invite));
  }
  assert.deepEqual(host.table.removed, [{ id: pest.player.id, name: "Player 3", byOwner: true }]);
  await assert.rejects(
    connect(server, pest.player, code, { query: `&password=${password}` }),
    /removed/,
  );
  await assert.rejects(visit(code, invite), /wrong_password/);

  await playUntil([host, friend], matchIsOver);
  assert.deepEqual([friend.table.seats[2], friend.table.removed], [null, []]);
  assert.deepEqual(ledger(host), await totalsFromRecords(host));
  await host.call("Admit", pest.player.id);
  const back = await connect(server, pest.player, code);
  assert.equal(await back.call("Sit"), 2);
  await closeAll([host, friend, back]);
});

test("watchers have names, and one can be removed", async () => {
  const { code, clients } = await seatTable(server, NIUNIU, { people: 1 });
  const [host] = clients;
  const watcher = await visit(code, {}, "Lurker");
  await host.until(({ table }) => table.watchers === 1);
  assert.deepEqual(host.table.spectators, [{ id: watcher.player.id, name: "Lurker" }]);
  await host.call("Remove", watcher.player.id);
  await closedWith(watcher, "removed");
  assert.deepEqual(host.table.spectators, []);
  await host.close();
});

test("a kick and then a new password put someone out, even from mid-hand", async () => {
  const { code, clients } = await seatTable(server, NIUNIU);
  const [host, friend, kicked] = clients;
  await startMatch(clients);
  await Promise.all([
    host.call("Kick", 2),
    host.call("SetPassword", "new"),
    host.call("Say", "done"),
  ]);
  await kicked.call("Sit");
  assert.ok(kicked.table.hasPassword && kicked.table.seats[2].leaving);
  assert.equal(kicked.table.seats[2].autoPlay, false);
  await kicked.call("Stand");
  await playUntil([host, friend], matchIsOver);
  await closedWith(kicked, "wrong_password");
  assert.ok(kicked.all("Table").every(({ invite }) => invite === null));
  await assert.rejects(connect(server, kicked.player, code), /wrong_password/);
  await closeAll(clients);
});

test("whoever stands at a locked table watches, the host too", async () => {
  const { code, clients } = await seatTable(server, NIUNIU);
  const [host, heir, third] = clients;
  await host.call("Lock", true);
  await third.call("Stand");
  await host.call("Stand");
  await heir.until(({ table }) => table.youHost && table.watchers === 2);
  const reloaded = await connect(server, host.player, code);
  assert.deepEqual([reloaded.table.you, reloaded.table.owner.id], [null, heir.player.id]);
  assert.equal(await third.call("Sit"), 0);
  await heir.call("Kick", 1);
  assert.deepEqual([heir.table.you, heir.table.youHost], [null, true]);
  await heir.call("MakeHost", host.player.id);
  await reloaded.until(({ table }) => table.youHost);
  assert.equal(await heir.refusal("Lock", false), "not_host");
  await closeAll([...clients, reloaded]);
});

test("the same friends change a rule and then the game, with no new invitation", async () => {
  const choices = { ...NIUNIU, password: "p", rules: { base: 5 } };
  const { code, clients } = await seatTable(server, choices, {
    people: 4,
    bots: 1,
    query: "&password=p",
  });
  const [host] = clients;
  const { invite } = host.table;
  await startMatch(clients);
  assert.equal(await host.refusal("Configure", { hands: 2 }), "in_hand");
  await playUntil(clients, matchIsOver);
  const { standings } = host.table;
  await clients[1].call("Ready", true);

  await host.call("Configure", { seats: 4, rules: { banker: "rotate" } });
  const { rules, seats, dealt } = host.table;
  assert.deepEqual([rules.base, rules.banker, dealt], [5, "rotate", null]);
  assert.deepEqual(
    seats.map(({ id, ready }) => [id, ready]),
    clients.map(({ player }) => [player.id, false]),
  );

  await host.call("Configure", { game: "doudizhu", hands: 1, rules: { bidding: "random" } });
  assert.deepEqual([host.table.invite, host.table.standings], [invite, standings]);
  assert.deepEqual(host.table.spectators, [{ id: clients[3].player.id, name: "Player 4" }]);
  assert.equal(
    (await server.api("GET", `/api/tables/${code}`, { token: host.player.token })).game,
    "doudizhu",
  );
  for (const client of clients.slice(1, 3)) await client.call("Ready", true);
  await startMatch(clients);
  await playUntil(clients, matchIsOver);
  assert.deepEqual([clients[3].game.phase, host.table.standings.length], ["over", 3]);
  await closeAll(clients);
});

test("a deal that is passed out is no hand", async () => {
  const { clients } = await seatTable(server, { game: "doudizhu", hands: 1, turnSeconds: 300 });
  await startMatch(clients);
  const redealt = ({ game }) => game.number === 2;
  await Promise.all(clients.map((client) => client.play(redealt, () => "pass")));
  assert.ok(clients[0].all("Table").every(({ handsPlayed }) => handsPlayed === 0));
  await playUntil(clients, played(1));
  assert.deepEqual(
    clients[0].table.standings.map(({ hands }) => hands),
    [1, 1, 1],
  );
  await closeAll(clients);
});

async function playNow(name) {
  const player = await server.addPlayer(name);
  const body = { game: "doudizhu" };
  const { code } = await server.api("POST", "/api/quick-start", { token: player.token, body });
  const client = await connect(server, player, code);
  await client.call("Sit");
  await client.call("Ready", true);
  return client;
}

test("quick start brings strangers together at its own tables, which go when they are left", async () => {
  const listed = async () =>
    (await server.api("GET", "/api/tables")).tables.map(({ code }) => code);
  const family = await seatTable(server, { game: "doudizhu" }, { people: 1 });
  const open = await seatTable(server, { game: "doudizhu", private: false }, { people: 1 });
  assert.equal(family.clients[0].table.private, true);
  assert.deepEqual(await listed(), [open.code]);

  const first = await playNow("First");
  await first.until(({ game }) => game);
  const second = await playNow("Second");
  const { code } = first.table;
  assert.ok(second.table.code === code && first.table.quick);
  await playUntil([first, second], ({ table }) => table.dealt[1].id === second.player.id);
  assert.ok(second.table.handsPlayed <= 1);

  for (const client of [first, second]) await client.call("Stand");
  await closeAll([first, second, ...family.clients, ...open.clients]);
  await eventually(async () => (await listed()).length === 0);
  await eventually(async () => (await server.request("GET", `/api/tables/${code}`)).status === 404);
});
