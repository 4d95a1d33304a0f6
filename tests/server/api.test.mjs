// The HTTP API: players, tables, the lobby, quick start, origins and pages.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeAll, connect } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { ask, Wire } from "../support/wire.mjs";

const server = await startServer({
  settings: { "server.origins": "https://friend.example, http://other.example:81" },
});
after(() => server.stop());
const ann = await server.addPlayer("Ann");
const { token } = ann;

async function assertRefused(answer, status, code, cause = /./) {
  const { status: actual, body } = await answer;
  assert.deepEqual([actual, body.error?.code], [status, code], JSON.stringify(body));
  assert.match(body.error.message, cause);
}

const addTable = (body) => server.request("POST", "/api/tables", { token, body });

test("a name is kept as typed, without the spaces around it", async () => {
  const names = ["x", "😀".repeat(24), '<b>"a"\\</b>', "'; DROP TABLE players;--", "👨‍👩‍👧 一家"];
  for (const name of names) {
    const made = await server.request("POST", "/api/players", { body: { name: `\u3000${name} ` } });
    assert.equal(made.status, 201);
    const me = await server.api("GET", "/api/players/me", { token: made.body.token });
    assert.deepEqual(me, { id: made.body.id, name });
  }
});

test("a bad name is refused", async () => {
  const names = ["", "  ", "\u200b", "\u3164", "x".repeat(25), "a\nb", "a\u202eb", 7, null, ["a"]];
  for (const name of names) {
    const answer = server.request("POST", "/api/players", { body: { name } });
    await assertRefused(answer, 400, "bad_argument", /name/);
  }
  const bodies = ["", "{", "[]", '{"name":"a\\u0000"}', '{"name":"\\ud800"}', "[".repeat(5000)];
  for (const body of bodies)
    await assertRefused(server.request("POST", "/api/players", { body }), 400, "bad_argument");
});

test("only the token says who is calling", async () => {
  for (const wrong of [undefined, "nonsense", ann.id]) {
    const options = { token: wrong, body: { game: "niuniu" } };
    await assertRefused(server.request("POST", "/api/tables", options), 401, "unauthorized");
    const negotiate = server.request("POST", "/hub/negotiate?table=123456", { token: wrong });
    await assertRefused(negotiate, 401, "unauthorized");
  }
  const inQuery = server.request("GET", `/api/players/me?access_token=${token}`);
  await assertRefused(inQuery, 401, "unauthorized");

  const code = await server.addTable(ann);
  const path = `/hub/negotiate?table=${code}&negotiateVersion=1`;
  const { connectionToken } = await server.api("POST", path, { token });
  const thief = await server.addPlayer("Thief");
  const stolen = server.request("GET", `/hub?table=${code}&id=${connectionToken}`, thief);
  await assertRefused(stolen, 401, "unauthorized");
});

test("a new name shows on old connections and on new ones", async () => {
  const player = await server.addPlayer("Old");
  const code = await server.addTable(player);
  const first = await connect(server, player, code);
  await first.call("Sit");
  await server.api("PATCH", "/api/players/me", { token: player.token, body: { name: "New" } });
  const second = await connect(server, player, code);
  await first.until(({ table }) => table.seats[0].name === "New");
  assert.equal(second.table.seats[0].name, "New");
  await closeAll([first, second]);
});

test("a table has its game's defaults", async () => {
  for (const [game, expected] of [
    ["doudizhu", [3, 6, 25]],
    ["niuniu", [6, 10, 15]],
  ]) {
    const { status, body } = await addTable({ game, password: null });
    assert.equal(status, 201);
    assert.match(body.code, /^\d{6}$/);
    assert.deepEqual([body.seats, body.hands, body.turnSeconds], expected);
    assert.deepEqual([body.name, body.state, body.seated], ["Ann", "waiting", 0]);
    assert.deepEqual(await server.api("GET", `/api/tables/${body.code}`), body);
  }
});

test("a bad choice is refused by name, and makes no table", async () => {
  const before = await server.api("GET", "/api/players/me/tables", ann);
  for (const [choices, cause] of [
    [{ game: "poker" }, /poker/],
    [{ game: undefined }, /game/],
    [{ seats: 5 }, /seats must be a whole number from 2 to 4/],
    [{ game: "niuniu", seats: 11 }, /seats.*2 to 10/],
    [{ hands: 0 }, /hands/],
    [{ hands: 1001 }, /hands/],
    [{ hands: "6" }, /hands/],
    [{ turnSeconds: 4 }, /turnSeconds/],
    [{ turnSeconds: 7.5 }, /turnSeconds/],
    [{ private: 1 }, /private/],
    [{ name: "" }, /name/],
    [{ password: "x".repeat(65) }, /password/],
    [{ colour: "red" }, /colour/],
    [{ rules: [] }, /rules/],
    [{ rules: { wild: true } }, /wild/],
    [{ rules: { bidding: "loud" } }, /bidding/],
    [{ rules: { base: 2 ** 53 } }, /base/],
  ])
    await assertRefused(addTable({ game: "doudizhu", ...choices }), 400, "bad_argument", cause);
  assert.deepEqual(await server.api("GET", "/api/players/me/tables", ann), before);
});

test("the lobby pages through the public tables, newest first, and tells no secret", async () => {
  const hidden = await server.addTable(ann, { game: "niuniu" });
  await server.addTable(ann, { game: "niuniu", private: false }); // and nobody comes
  const codes = [];
  for (let i = 0; i < 60; i++) {
    const password = i < 2 ? "sesame" : "";
    codes.unshift(await server.addTable(ann, { game: "niuniu", private: false, password }));
  }
  const clients = await Promise.all([hidden, ...codes].map((code) => connect(server, ann, code)));
  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await server.api("GET", `/api/tables?cursor=${cursor}`);
    assert.ok(page.tables.length <= 50);
    listed.push(...page.tables);
    cursor = page.next;
  }
  const listedCodes = listed.map(({ code }) => code);
  assert.deepEqual(listedCodes, codes);
  await closeAll(clients);
  assert.doesNotMatch(JSON.stringify(listed), /sesame|invite|[0-9a-f]{16}/);
  await assertRefused(server.request("GET", "/api/tables?cursor=x"), 400, "bad_argument");
});

test("what does not exist is not found", async () => {
  const id = "0".repeat(32);
  for (const path of ["/api", "/api/tables/1", `/api/hands/${id}`, "/api/hands/x", "/a/../b", "/x"])
    await assertRefused(server.request("GET", path), 404, "not_found");
  for (const query of ["", "?table=abc", "?table=000000"]) {
    const answer = await server.api("POST", `/hub/negotiate${query}`, { token });
    assert.match(answer.error, /^not_found: /);
  }
  await assertRefused(server.request("GET", "/hub/negotiate"), 405, "method_not_allowed");
  await assertRefused(server.request("GET", "/metrics"), 404, "not_found", /metrics.token/);
});

test("quick start finds people who wait, and bots otherwise", async () => {
  const quickStart = async (player, choices) => {
    const body = { game: "doudizhu", ...choices };
    const { code } = await server.api("POST", "/api/quick-start", { token: player.token, body });
    const client = await connect(server, player, code);
    await client.call("Sit");
    return client;
  };
  const first = await quickStart(await server.addPlayer("First"));
  const loner = await quickStart(await server.addPlayer("Loner"), { alone: true });
  const second = await quickStart(await server.addPlayer("Second"));
  assert.equal(second.table.code, first.table.code);
  assert.notEqual(loner.table.code, first.table.code);
  for (const client of [first, second, loner]) await client.call("Ready", true);
  for (const client of [first, second, loner]) await client.until(({ game }) => game);
  const bots = (client) => client.table.seats.map(({ bot }) => bot);
  assert.deepEqual(bots(first), [false, false, true]);
  assert.deepEqual(bots(loner), [false, true, true]);
  await closeAll([first, second, loner]);
});

test("pages of other origins are turned away, unless they are configured", async () => {
  const code = await server.addTable(ann);
  const hub = `/hub?table=${code}&access_token=${token}`;
  for (const [Origin, allowed] of [
    ["http://127.0.0.1", true],
    ["https://friend.example", true],
    ["http://other.example:81", true],
    ["https://friend.example.evil.example", false],
    ["http://127.0.0.1:1", false],
    ["null", false],
  ]) {
    const preflight = await ask(server.port, "OPTIONS /hub/negotiate", {
      Origin,
      "Access-Control-Request-Method": "POST",
      "Access-Control-Request-Headers": "authorization,x-requested-with",
    });
    assert.equal(preflight.status, allowed ? 204 : 403, Origin);
    assert.equal(preflight.headers["access-control-allow-origin"], allowed ? Origin : undefined);
    if (allowed) {
      assert.equal(preflight.headers["access-control-allow-credentials"], "true");
      assert.equal(preflight.headers["access-control-allow-methods"], "POST");
      assert.match(preflight.headers["access-control-allow-headers"], /authorization/);
    }
    const wire = await Wire.open(server.port);
    assert.equal((await wire.upgrade(hub, { Origin })).status, allowed ? 101 : 403);
    wire.close();
  }
});

test("the page comes with a strict policy, and its files are cached", async () => {
  const page = await server.request("GET", "/");
  const policy = page.headers.get("content-security-policy");
  assert.match(policy, /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  assert.equal(page.headers.get("cache-control"), "no-cache");
  assert.equal(page.headers.get("x-content-type-options"), "nosniff");
  const again = await ask(server.port, "GET /", { "If-None-Match": page.headers.get("etag") });
  assert.equal(again.status, 304);

  const script = `GET /${/src="(?:\.\/)?([^"]+\.js)"/.exec(page.body)[1]}`;
  const packed = await ask(server.port, script, { "Accept-Encoding": "br, gzip" });
  const plain = await ask(server.port, script, { "Accept-Encoding": "gzip;q=0" });
  assert.match(packed.headers["cache-control"], /immutable/);
  assert.equal(packed.headers["content-encoding"], "gzip");
  assert.equal(plain.headers["content-encoding"], undefined);

  const forged = await ask(server.port, "GET /", { Host: "x; script-src *" });
  assert.doesNotMatch(forged.headers["content-security-policy"] ?? "", /\*/);
});
