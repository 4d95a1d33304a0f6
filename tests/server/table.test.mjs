// The hub's calls: seats, the host, refusals, chat, watchers and the door.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { eventually } from "../support/wire.mjs";

const server = await startServer({ settings: { "limits.watchers": 2, "table.idle_seconds": 600 } });
after(() => server.stop());

const DOUDIZHU = { game: "doudizhu", hands: 1, turnSeconds: 300, rules: { bidding: "random" } };
const visit = async (code, options) =>
  connect(server, await server.addPlayer("Guest"), code, options);

test("the host alone adds bots, kicks and starts, once everyone is ready", async () => {
  const player = await server.addPlayer("Host");
  const code = await server.addTable(player, DOUDIZHU);
  const host = await connect(server, player, code);
  assert.deepEqual([host.table.you, host.table.youHost, host.game], [null, true, null]);
  const guest = await visit(code);
  for (const call of [["Ready", true], ["Stand"], ["Hint"], ["AutoPlay", true], ["Act", 1, "pass"]])
    assert.equal(await guest.refusal(...call), "not_seated");
  const hostsOnly = [
    ["AddBot", "easy"],
    ["Kick", 0],
    ["Start"],
    ["Lock", true],
    ["SetPassword", ""],
    ["SetPassword", "mine"],
    ["Remove", player.id],
    ["Admit", player.id],
    ["MakeHost", guest.player.id],
    ["Configure", {}],
    ["EndMatch"],
  ];
  for (const call of hostsOnly) assert.equal(await guest.refusal(...call), "not_host");

  assert.deepEqual(
    [await guest.call("Sit"), await host.call("sit"), await guest.call("Sit")],
    [0, 1, 0],
  );
  assert.equal(await host.refusal("Start"), "too_few_players");
  assert.equal(await host.call("AddBot", "easy"), 2);
  assert.equal(await host.refusal("AddBot", "easy"), "table_full");
  assert.equal(await host.refusal("Start"), "not_ready");
  await host.call("Kick", 0);
  await guest.until(({ table }) => table.you === null);
  await guest.call("Sit");
  await guest.call("Ready", true);
  await startMatch([host, guest]);
  assert.equal(await host.refusal("Start"), "in_hand");
  await closeAll([host, guest]);
});

test("a malformed call is refused, in its turn, and the connection lives", async () => {
  const { clients } = await seatTable(server, DOUDIZHU, { people: 1 });
  const [host] = clients;
  const seen = host.events.length;
  const calls = [
    ["Sit", 1],
    ["Ready"],
    ["Ready", "yes"],
    ["Act", "1", "pass"],
    ["Act", 1.5, "pass"],
    ["Act", 1, "x".repeat(2000)],
    ["AddBot", "genius"],
    ["Kick", 2],
    ["Kick", -1],
    ["Kick", 2 ** 40],
    ["Remove", "nobody"],
    ["Remove", "0".repeat(32)],
    ["Remove", host.player.id],
    ["MakeHost", "0".repeat(32)],
    ["SetPassword", "x".repeat(65)],
    ["Configure", []],
    ["Configure", { seats: 9 }],
    ["Configure", { password: "x" }],
    ["Configure", { game: "poker" }],
    ["Configure", { hands: 2, rules: { base: 2, banker: "fixed" } }],
    ["Say", " "],
    ["Say", "x".repeat(201)],
    ["Say", "a\u001b[2Jb"],
  ];
  const codes = await Promise.all(calls.map((call) => host.refusal(...call)));
  assert.deepEqual(new Set(codes), new Set(["bad_argument"]));
  assert.equal(await host.refusal("Cheat"), "not_found");
  assert.equal(host.events.length, seen);
  await host.close();
});

test("Act checks the turn, then the move, and a refusal changes nothing", async () => {
  const { clients } = await seatTable(server, DOUDIZHU);
  await startMatch(clients);
  const mover = clients.find(({ game }) => game.prompt);
  const other = clients.find(({ game }) => !game.prompt);
  const { turn, legal } = mover.game.prompt;
  const [card] = mover.game.cards;
  assert.equal(await other.refusal("Act", turn + 1, "nonsense"), "not_your_turn");
  assert.equal(await other.refusal("Hint"), "not_your_turn");
  assert.equal(await mover.refusal("Act", turn + 1, "nonsense"), "stale_turn");
  for (const move of ["pass", "play", "", `play ${card} ${card}`, `play ${other.game.cards[0]}`])
    assert.equal(await mover.refusal("Act", turn, move), "illegal_move", move);
  assert.deepEqual((await mover.call("Hint")).sort(), [...legal].sort());
  assert.equal(mover.all("Game").length, 1);

  for (let i = 0; i < 2; i++)
    assert.deepEqual(await mover.call("Act", turn, `play ${card}`), { seq: 1 });
  assert.deepEqual(mover.game.last, { seat: mover.table.you, move: `play ${card}` });
  assert.equal(await mover.refusal("Act", turn, "pass"), "not_your_turn");
  assert.equal(mover.all("Game").length, 2);
  await closeAll(clients);
});

test("TimeLeft tells anyone the movers' clock as it runs, and null before a deal", async () => {
  const { code, clients } = await seatTable(server, { ...DOUDIZHU, turnSeconds: 300 });
  const watcher = await visit(code);
  assert.deepEqual(await watcher.call("TimeLeft"), { msLeft: null });
  await startMatch(clients);
  await new Promise((resolve) => setTimeout(resolve, 50));
  const { msLeft } = await watcher.call("TimeLeft");
  assert.ok(msLeft > 240_000 && msLeft < clients[0].game.msLeft, String(msLeft));
  await closeAll([watcher, ...clients]);
});

test("a watcher sees no cards, may chat, and is not missed", async () => {
  const { code, clients } = await seatTable(server, DOUDIZHU);
  await startMatch(clients);
  const watcher = await visit(code);
  await watcher.until(({ game }) => game);
  assert.equal(await watcher.refusal("Sit"), "table_full");
  const sent = JSON.stringify(watcher.events);
  const hidden = clients.flatMap(({ game }) => game.cards.filter((c) => !game.kitty.includes(c)));
  assert.equal(hidden.length, 51);
  for (const card of hidden) assert.ok(!sent.includes(`"${card}"`), card);

  await watcher.call("Say", " <i>加油</i> ");
  await clients[1].call("Say", "谢谢");
  await clients[0].until((client) => client.all("Chat").length === 2);
  assert.deepEqual(clients[0].all("Chat"), [
    { seat: null, id: watcher.player.id, name: "Guest", text: "<i>加油</i>" },
    { seat: 1, id: clients[1].player.id, name: "Player 2", text: "谢谢" },
  ]);
  assert.equal(clients[0].table.watchers, 1);
  await watcher.close();
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  await closeAll(clients);
});

test("whoever stands in mid-hand is played for, and the next to sit gets none of it", async () => {
  const { code, clients } = await seatTable(server, { ...DOUDIZHU, hands: 5 });
  await startMatch(clients);
  const [host, ...others] = clients;
  await host.call("Stand");
  assert.ok(!host.table.youHost && host.table.seats[0].autoPlay && host.table.seats[1].host);
  await Promise.all(others.map((client) => client.play(({ table }) => table.waitingFor)));
  assert.deepEqual([others[0].table.handsPlayed, others[0].table.seats[0]], [1, null]);
  const next = await visit(code);
  assert.equal(await next.call("Sit"), 0);
  assert.deepEqual([next.game.cards, next.table.seats[0].score], [[], 0]);
  await closeAll([...clients, next]);
});

test("someone who sits during a match of Niu Niu is dealt in from the next hand", async () => {
  const { code, clients } = await seatTable(server, { game: "niuniu", hands: 2, turnSeconds: 300 });
  await startMatch(clients);
  const late = await visit(code);
  assert.equal(await late.call("Sit"), 3);
  assert.deepEqual([late.game.cards, late.game.prompt], [[], null]);
  await Promise.all([...clients, late].map((client) => client.play(matchIsOver)));
  const { hands } = await server.api("GET", `/api/matches/${late.table.matchId}`);
  assert.deepEqual(
    hands.map(({ players }) => players.filter(Boolean).length),
    [3, 4],
  );
  await closeAll([...clients, late]);
});

test("a reload works while old connections are still open, however many", async () => {
  const { code, players, clients } = await seatTable(server, DOUDIZHU, { people: 1, bots: 2 });
  await startMatch(clients);
  for (let i = 0; i < 8; i++) clients.push(await connect(server, players[0], code));
  await clients[0].until(({ closed }) => closed);
  assert.match(clients[0].closeError.message, /too many places/);
  await closeAll(clients.slice(1, -1));
  await clients.at(-1).play(matchIsOver);
  assert.ok(
    clients
      .at(-1)
      .all("Table")
      .every(({ seats }) => seats[0].online),
  );
  await clients.at(-1).close();
});

test("a password, its invite key and the lock keep strangers out, and not the seated", async () => {
  const password = "芝麻 &开门";
  const { code, clients } = await seatTable(server, { game: "niuniu", password }, { people: 1 });
  const [host] = clients;
  const invite = { query: `&invite=${host.table.invite}` };
  for (const query of ["", "&password=x", `&invite=${"0".repeat(24)}`])
    await assert.rejects(visit(code, { query }), /wrong_password/);
  const seated = await visit(code, { query: `&password=${encodeURIComponent(password)}` });
  const watcher = await visit(code, invite);
  await seated.call("Sit");

  await host.call("SetPassword", "new");
  await assert.rejects(visit(code, invite), /wrong_password/);
  assert.ok(watcher.all("Table").every((table) => table.invite === null));
  await watcher.until(({ closed }) => closed);
  assert.match(watcher.closeError.message, /wrong_password/);
  await host.call("SetPassword", "");
  const late = await visit(code);
  await host.call("Lock", true);
  await assert.rejects(visit(code), /table_locked/);
  await late.until(({ closed }) => closed);
  assert.match(late.closeError.message, /table_locked/);
  const back = await connect(server, seated.player, code);
  assert.equal(back.table.you, 1);
  await host.call("Lock", false);
  await closeAll([host, seated, watcher, back, await visit(code)]);
});

test("a table takes only so many watchers", async () => {
  const { code, players, clients } = await seatTable(server, DOUDIZHU, { people: 1, bots: 2 });
  clients.push(await visit(code), await visit(code));
  await assert.rejects(visit(code), /table_full/);
  await closeAll([...clients, await connect(server, players[0], code)]);
});

test("when everyone has left, the hand is finished and the table later closes", async (t) => {
  const hasty = await startServer({ settings: { "table.idle_seconds": 3 } });
  t.after(() => hasty.stop());
  const { code, clients } = await seatTable(
    hasty,
    { game: "niuniu", hands: 1, turnSeconds: 5 },
    { people: 2 },
  );
  await startMatch(clients);
  await clients[0].call("AutoPlay", true);
  await clients[1].call("AutoPlay", true);
  const { id } = clients[0].game;
  await closeAll(clients);
  await eventually(async () => (await hasty.request("GET", `/api/tables/${code}`)).status === 404);
  assert.equal((await hasty.request("GET", `/api/hands/${id}`)).status, 200);
});
