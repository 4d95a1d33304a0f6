// The operator's commands, and what must hold of them on either database.
import assert from "node:assert/strict";
import { test } from "node:test";
import { paizhuo as paizhuoWith } from "./cli.mjs";
import { paizhuo, playOneHand } from "./data.mjs";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "./players.mjs";
import { eventually } from "./wire.mjs";

const NOBODY = "ab".repeat(16);

/** Runs a command that must succeed, and gives the fields of each line. */
export async function admin(where, ...args) {
  const { status, stdout, stderr } = await paizhuo("admin", ...where, ...args);
  assert.equal(status, 0, stderr);
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t"));
}

/** The link that `invite` or `relink` prints, and its key. */
export async function adminLink(where, ...args) {
  const [[link]] = await admin(where, ...args);
  return { link, key: /[0-9a-f]{32}$/.exec(link)[0] };
}

async function outcome(server, ...request) {
  const { status, body } = await server.request(...request);
  return [status, body.error?.code].join(" ").trim();
}

const whoIs = (server, player) => outcome(server, "GET", "/api/players/me", player);

async function closeReason(client) {
  await client.until(({ closed }) => closed);
  return client.closeError.message.replace(/^.*on close: /, "");
}

/**
 * `start(settings)` gives {nodes, where, sql, stop}: the servers, the flags that name their
 * database, a way to change it, and the end of it all.
 */
export function testAdmin(start) {
  async function setUp(t, settings) {
    const site = await start(settings);
    t.after(site.stop);
    return { ...site, server: site.nodes[0], other: site.nodes.at(-1) };
  }

  test("players, tables and clubs are listed, and names stay text", async (t) => {
    const { server, where, sql } = await setUp(t);
    const { player, code } = await playOneHand(server);
    const zoe = await server.addPlayer("Zoé 100%");
    const club = await server.api("POST", "/api/clubs", { ...zoe, body: { name: "周五局" } });
    const ours = await server.addTable(zoe, { game: "niuniu", name: "一号桌", club: club.id });
    const { hands } = await server.api("GET", "/api/players/me/hands", player);
    const day = new Date(hands[0].finishedAt).toLocaleDateString("sv");

    assert.deepEqual(await admin(where, "players", "PLAY"), [
      [player.id, "Player 1", "1", day, "-"],
    ]);
    for (const text of ["zoe\u0301", "%", zoe.id])
      assert.deepEqual(await admin(where, "players", text), [[zoe.id, zoe.name, "0", "-", "-"]]);
    assert.deepEqual(await admin(where, "tables"), [
      [code, "Player 1", "doudizhu", "waiting", "1", "3", "-"],
      [ours, "一号桌", "niuniu", "waiting", "0", "6", club.id],
    ]);
    assert.deepEqual(await admin(where, "clubs"), [[club.id, "周五局", "1", zoe.id]]);

    await sql("UPDATE players SET name = 'a\tb\n\x1b[2J' WHERE name = 'Player 1'");
    assert.equal((await admin(where, "players", player.id))[0][1], "a?b??[2J");
    const more = await Promise.all(Array.from({ length: 260 }, () => server.addPlayer()));
    assert.deepEqual(
      (await admin(where, "players")).map(([id]) => id),
      [player, zoe, ...more].map(({ id }) => id).sort(),
    );

    for (const command of ["ban", "unban", "relink", "forget"]) {
      const unknown = await paizhuo("admin", command, NOBODY, ...where);
      assert.deepEqual(unknown, {
        status: 1,
        stdout: "",
        stderr: `paizhuo: no player has the ID ${NOBODY}\n`,
      });
      const named = await paizhuo("admin", ...where, command, "Zoé");
      assert.equal(named.status, 2);
      assert.match(named.stderr, /"Zoé" is not a player's ID/);
    }
  });

  test("ban, unban, relink, close and forget reach open connections", async (t) => {
    const { server, other, where, sql } = await setUp(t);
    const { code, players, clients } = await seatTable(server, { game: "niuniu" }, { people: 4 });
    const [host, banned, lost, forgotten] = players;

    await admin(where, "ban", banned.id);
    assert.equal(await whoIs(other, banned), "403 banned");
    assert.match(await closeReason(clients[1]), /^banned: /);
    await clients[0].until(({ table }) => table.seats[1] === null);
    assert.equal(
      await outcome(other, "POST", `/hub/negotiate?table=${code}`, banned),
      "403 banned",
    );
    assert.equal((await admin(where, "players", banned.id))[0][4], "banned");
    await admin(where, "unban", banned.id);
    clients[1] = await connect(other, banned, code);

    const relink = (key, path = "") => ["POST", `/api/relink${path}`, { body: { key } }];
    const stale = await adminLink(where, "relink", lost.id);
    assert.equal(await whoIs(other, lost), "401 unauthorized");
    assert.match(await closeReason(clients[2]), /^unauthorized: /);
    const { key, link } = await adminLink(where, "relink", lost.id);
    assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/#\/relink\/\w+$/);
    assert.equal(await outcome(other, ...relink(stale.key)), "404 not_found");
    assert.deepEqual(await other.api(...relink(key, "/check")), { id: lost.id, name: lost.name });
    const tries = await Promise.all([server, other].map((node) => node.request(...relink(key))));
    assert.deepEqual(tries.map(({ status }) => status).sort(), [200, 404]);
    const found = tries.find(({ status }) => status === 200).body;
    clients[2] = await connect(other, found, code);
    assert.deepEqual([found.id, clients[2].table.you], [lost.id, 2]);
    assert.equal(await whoIs(other, lost), "401 unauthorized");

    await admin(where, "forget", forgotten.id);
    assert.match(await closeReason(clients[3]), /^unauthorized: /);
    assert.deepEqual(await admin(where, "players", forgotten.id), []);

    // Notices are heard in order, so the earlier ones have spared the connections that came after.
    await admin(where, "close", code);
    for (const client of clients.slice(0, 3))
      assert.equal(await closeReason(client), "not_found: the operator has closed this table");
    assert.deepEqual(await admin(where, "tables"), []);
    assert.match((await paizhuo("admin", ...where, "close", code)).stderr, /no open table has/);

    const late = await adminLink(where, "relink", host.id);
    await admin(where, "ban", host.id);
    assert.equal(await outcome(other, ...relink(late.key)), "403 banned");
    await sql(`UPDATE one_time_keys SET expires_at_ms = expires_at_ms - ${7 * 86_400_000}`);
    assert.equal(await outcome(other, ...relink(late.key)), "404 not_found");
  });

  test("what is done while no server runs holds when one starts", async (t) => {
    const { server, nodes, where } = await setUp(t);
    const { player, handId } = await playOneHand(server);
    const kept = await seatTable(server, { game: "niuniu" }, { people: 3 });
    const closed = await server.addTable(player);
    await closeAll(kept.clients);
    await Promise.all(nodes.map((node) => node.stop()));

    await admin(where, "ban", kept.players[1].id);
    await admin(where, "ban", kept.players[2].id);
    await admin(where, "unban", kept.players[2].id);
    await admin(where, "forget", player.id);
    const [[line]] = await admin(where, "export");
    assert.deepEqual([JSON.parse(line).id, JSON.parse(line).players[0].name], [handId, ""]);
    assert.equal(paizhuoWith(["verify", "-"], line).status, 0);
    const { status, stderr } = await paizhuo("admin", ...where, "close", closed);
    assert.equal(status, 0);
    assert.match(stderr, /no server is running table \d+ just now/);

    await server.start();
    await eventually(async () => (await outcome(server, "GET", `/api/tables/${closed}`)) !== "200");
    const host = await connect(server, kept.players[0], kept.code);
    await host.until(({ table }) => table.seats[1] === null);
    assert.equal(host.table.seats[2].id, kept.players[2].id);
    await host.close();
  });

  test("export gives each hand with its cards, by club and by date", async (t) => {
    const { server, where, sql } = await setUp(t);
    const { player, handId } = await playOneHand(server);
    const club = await server.api("POST", "/api/clubs", { ...player, body: { name: "Club" } });
    const code = await server.addTable(player, { game: "niuniu", hands: 1, club: club.id });
    const client = await connect(server, player, code);
    await client.call("Sit");
    await client.call("AddBot", "easy");
    await startMatch([client]);
    await client.play(matchIsOver);
    await client.close();
    const exported = async (...flags) =>
      (await admin(where, "export", ...flags)).map(([line]) => JSON.parse(line));

    const hands = await exported();
    const { hands: history } = await server.api("GET", "/api/players/me/hands", player);
    assert.equal(hands.length, 2);
    for (const [i, { dealt, kitty, matchId, finishedAt, ...record }] of hands.entries()) {
      assert.deepEqual(record, await server.api("GET", `/api/hands/${history[1 - i].id}`));
      assert.deepEqual([matchId, finishedAt], [history[1 - i].matchId, history[1 - i].finishedAt]);
      assert.equal(paizhuoWith(["verify", "-"], JSON.stringify(hands[i])).status, 0);
    }
    const { frames } = await server.api("GET", `/api/hands/${handId}/replay`);
    assert.deepEqual(
      hands[0].dealt,
      frames[0].seats.map(({ shown }) => shown),
    );
    assert.deepEqual(hands[0].kitty, frames.at(-1).kitty);
    assert.deepEqual(hands[1].dealt[0], client.game.cards);
    assert.deepEqual(
      hands[1].dealt.map((cards) => cards?.length),
      [5, 5, ...Array(4).fill(undefined)],
    );

    assert.deepEqual(await exported("--club", club.id), [hands[1]]);
    const midnight = new Date(2020, 1, 29).getTime();
    await sql(`UPDATE hands SET finished_at_ms = ${midnight - 1} WHERE game = 'doudizhu'`);
    await sql(`UPDATE hands SET finished_at_ms = ${midnight} WHERE game = 'niuniu'`);
    assert.deepEqual(await exported("--from", "2020-02-29"), [
      { ...hands[1], finishedAt: midnight },
    ]);
    for (const date of ["2021-02-29", "20-02-01", "2020-02-29x", "yesterday"])
      assert.match(
        (await paizhuo("admin", ...where, "export", "--from", date)).stderr,
        /not a date/,
      );
    assert.match((await paizhuo("admin", ...where, "export", "--club", NOBODY)).stderr, /no club/);
  });

  test("a closed server takes a new player by the operator's, a table's or a club's invite", async (t) => {
    const { server, other, where, sql } = await setUp(t, {
      "server.players": "invited",
      "server.url": "https://cards.example/play/",
      "limits.rate": "on",
    });
    const join = (invite) => ["POST", "/api/players", { body: { name: "New", invite } }];
    for (const invite of [undefined, "", "zz", "00".repeat(12), NOBODY, "ab".repeat(99)])
      assert.equal(await outcome(server, ...join(invite)), "403 invite_needed");
    assert.equal(await outcome(server, ...join(7)), "400 bad_argument");

    const { stdout, stderr } = await paizhuo("admin", ...where, "invite");
    const [, key] = /^https:\/\/cards\.example\/play\/#\/\?invite=(\w+)\n$/.exec(stdout);
    assert.equal(stderr, "");
    assert.equal(await outcome(server, "POST", "/api/relink", { body: { key } }), "404 not_found");
    const tries = await Promise.all([server, other].map((node) => node.request(...join(key))));
    assert.deepEqual(tries.map(({ status }) => status).sort(), [201, 403]);
    const host = tries.find(({ status }) => status === 201).body;
    const late = await adminLink(where, "invite");
    await sql(`UPDATE one_time_keys SET expires_at_ms = expires_at_ms - ${7 * 86_400_000}`);
    assert.equal(await outcome(other, ...join(late.key)), "403 invite_needed");

    const code = await server.addTable(host, { game: "niuniu", hands: 1 });
    const client = await connect(server, host, code);
    const first = client.table.invite;
    const guest = await other.api(...join(first));
    await client.call("SetPassword", "sesame");
    await client.until(({ table }) => table.invite !== first);
    assert.equal(await outcome(other, ...join(first)), "403 invite_needed");
    assert.equal(await outcome(other, ...join(client.table.invite)), "201");
    const relink = await adminLink(where, "relink", guest.id);
    assert.equal(await outcome(other, ...join(relink.key)), "403 invite_needed");

    await client.call("Sit");
    await client.call("AddBot", "easy");
    await startMatch([client]);
    await client.play(matchIsOver);
    for (const path of ["tables", `tables/${code}`, `matches/${client.table.matchId}`]) {
      assert.equal(await outcome(other, "GET", `/api/${path}`), "401 unauthorized");
      assert.equal(await outcome(other, "GET", `/api/${path}`, host), "200");
    }
    assert.equal(await outcome(other, "GET", `/api/hands/${client.game.id}`), "200");
    await admin(where, "close", code);
    assert.equal(await outcome(other, ...join(client.table.invite)), "403 invite_needed");

    const club = await server.api("POST", "/api/clubs", { ...host, body: { name: "Club" } });
    const guesses = await Promise.all(
      Array.from({ length: 120 }, () => outcome(other, ...join(NOBODY))),
    );
    assert.ok(guesses.includes("429 rate_limited"));
    assert.equal(await outcome(other, ...join(club.invite)), "201");
    await server.api("POST", `/api/clubs/${club.id}/invite`, host);
    assert.notEqual(await outcome(other, ...join(club.invite)), "201");
  });
}
