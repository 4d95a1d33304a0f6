// Clubs: their members, their tables and their limits. club-rights.test.mjs has who may do what.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { Club, farewellOf, outcomeOf } from "../support/clubs.mjs";
import { closeAll, connect, matchIsOver, startMatch } from "../support/players.mjs";
import { startServer } from "../support/server.mjs";
import { call, eventually, HANDSHAKE, Wire } from "../support/wire.mjs";

const server = await startServer({ settings: { "server.threads": 2 } });
after(() => server.stop());

const clubsOf = async (who) => (await server.api("GET", "/api/players/me/clubs", who)).clubs;
const tablesOf = async (who) => (await server.api("GET", "/api/players/me/tables", who)).tables;
const forget = (who) => server.api("DELETE", "/api/players/me", who);
const negotiate = (at, who, code) =>
  at.api("POST", `/hub/negotiate?negotiateVersion=1&table=${code}`, who);
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

describe("members", () => {
  test("see the club, and only admins see who has gone", async () => {
    const club = await Club.gather(server, ["leaver"]);
    const { id, name, invite, owner, admin, member, removed, leaver } = club;
    await club.remove(leaver, leaver);
    const members = [owner, admin, member].map((who) => ({
      id: who.id,
      name: who.name,
      role: who.name,
    }));
    const common = { id, name, invite, members, usual: null, tables: [] };
    assert.deepEqual(await club.view(member), { ...common, role: "member", former: [] });
    const former = [
      { id: leaver.id, name: "leaver", removed: false },
      { id: removed.id, name: "removed", removed: true },
    ];
    assert.deepEqual(await club.view(admin), { ...common, role: "admin", former });
    assert.deepEqual(await clubsOf(admin), [{ id, name: "周五牌局", role: "admin" }]);
    assert.deepEqual([await clubsOf(leaver), await clubsOf(removed)], [[], []]);
  });

  test("may come back after leaving, but after a removal only when let back", async () => {
    const club = await Club.gather(server);
    const { member, removed, outsider, admin } = club;
    const joining = (who, invite) => club.outcome(who, "POST", "/members", { invite });
    await club.remove(member, member);
    const { invite } = await club.ask(admin, "POST", "/invite");
    for (const wrong of [club.invite, "", "0".repeat(24), `${invite}0`, "é"])
      assert.equal(await joining(outsider, wrong), "404 not_found", wrong);
    assert.equal(await joining(member, club.invite), "404 not_found");
    assert.equal(await joining(member, invite), "200");
    assert.equal((await club.join(admin, club.invite)).role, "admin");
    assert.equal(await joining(removed, invite), "403 removed");
    await club.setRole(removed, "member");
    assert.deepEqual((await club.roles()).slice(2), ["member:member", "removed:member"]);

    await club.remove(member, member);
    await club.remove(member, admin);
    assert.equal(await joining(member, invite), "403 removed");
  });

  test("tap twice to no harm", async () => {
    const club = await Club.gather(server, ["old"]);
    await many(2, () => club.join(club.outsider));
    await many(2, () => club.merge(club.old, club.outsider));
    await many(2, () => club.setRole(club.member, "owner"));
    await many(2, () => club.setRole(club.removed, "member"));
    await many(2, () => club.remove(club.removed));
    const roles = ["member:owner", "owner:admin", "admin:admin", "outsider:member"];
    assert.deepEqual(await club.roles(), roles);
  });

  test("merge into one line with no chain or circle, and letting back undoes it", async () => {
    const club = await Club.gather(server, ["a", "b", "c"]);
    const { a, b, c, owner } = club;
    const merged = async () =>
      Object.fromEntries(
        (await club.view()).former.flatMap((f) => (f.mergedInto ? [[f.name, f.mergedInto]] : [])),
      );
    const merging = (from, into) =>
      club.outcome(owner, "POST", `/members/${into.id}/merge`, { from: from.id });
    await club.merge(a, b);
    await club.merge(b, c);
    assert.equal(await merging(c, a), "404 not_found");
    assert.equal(await merging(c, c), "400 bad_argument");
    assert.equal(await merging(club.outsider, c), "404 not_found");
    assert.deepEqual(await merged(), { a: c.id, b: c.id });
    // Whoever finds the lost phone has the club's link too.
    assert.equal(await club.outcome(a, "POST", "/members", { invite: club.invite }), "403 removed");
    await club.setRole(a, "member");
    assert.deepEqual(await merged(), { b: c.id });
    await club.merge(c, a);
    assert.deepEqual(await merged(), { b: a.id, c: a.id });
  });

  test("who are forgotten leave, and the club passes to an admin, then the oldest, then ends", async () => {
    const club = await Club.gather(server, ["late", "last"]);
    const { owner, admin, member, removed, late, last } = club;
    await club.setRole(late, "admin");
    await forget(removed);
    const lettingBack = club.outcome(owner, "PATCH", `/members/${removed.id}`, { role: "member" });
    assert.equal(await lettingBack, "404 not_found");
    await forget(admin);
    await forget(owner);
    assert.deepEqual(await club.roles(late), ["late:owner", "member:member", "last:member"]);
    assert.deepEqual((await club.view(late)).former, []);
    await forget(late);
    assert.deepEqual(await club.roles(last), ["member:owner", "last:member"]);
    await forget(member);
    await forget(last);
    await assert.rejects(club.join(club.outsider), /404/);
  });

  test("are told what is wrong with a body, and outsiders are not", async () => {
    const club = await Club.gather(server);
    const target = `/members/${club.member.id}`;
    for (const [method, path, body, message] of [
      ["PATCH", "", {}, /name is missing/],
      ["PATCH", "", { name: "长".repeat(25) }, /24/],
      ["PATCH", "", { name: "x".repeat(5000) }, /too long/],
      ["PATCH", "", { name: "a\nb" }, /name/],
      ["PATCH", "", { title: "x" }, /title/],
      ["PATCH", target, { role: "king" }, /owner, admin or member/],
      ["PATCH", target, { role: 1 }, /role/],
      ["PATCH", target, "{", /./],
      ["POST", `${target}/merge`, { from: "Ann" }, /from must be/],
    ]) {
      const answer = await server.request(method, club.path + path, { ...club.owner, body });
      assert.equal(outcomeOf(answer), "400 bad_argument");
      assert.match(answer.body.error.message, message);
      assert.equal(await club.outcome(club.outsider, method, path, body), "404 not_found");
    }
    const name = `'"<b>;--\\`;
    assert.deepEqual(await club.ask(club.admin, "PATCH", "", { name }), { id: club.id, name });
    assert.equal((await club.view()).name, name);
  });
});

describe("a club's table", () => {
  test("is in the club with who sits where, sets its usual options, and is in no lobby", async () => {
    const club = await Club.gather(server);
    const code = await club.addTable(club.member, { seats: 2, hands: 3, private: false });
    const client = await club.seat(club.member, code);
    const { tables, usual } = await club.view();
    const sitting = [{ id: club.member.id, name: "member", bot: false }, null];
    assert.deepEqual([tables.length, tables[0].club, tables[0].sitting], [1, club.id, sitting]);
    const { rules } = client.table;
    assert.deepEqual(usual, { game: "niuniu", seats: 2, hands: 3, turnSeconds: 300, rules });
    assert.deepEqual((await server.api("GET", "/api/tables")).tables, []);
    const second = await club.addTable(club.admin, usual);
    await assert.rejects(club.addTable(club.admin, { password: "x" }), /400.*no password/);
    assert.deepEqual(
      (await club.view()).tables.map((table) => table.code),
      [second, code],
    );
    await client.close();
  });

  test("loses a removed member at once, who keeps only the sheet of what they played", async () => {
    const club = await Club.gather(server, ["other"]);
    const code = await club.addTable(club.member, { hands: 1 });
    const [host, other] = [await club.seat(club.member, code), await club.seat(club.other, code)];
    const secondTab = await connect(server, club.member, code);
    await startMatch([host, other]);
    assert.equal((await tablesOf(club.member)).length, 1);
    await club.remove(club.member, club.admin);
    for (const client of [host, secondTab]) assert.match(await farewellOf(client), /^removed: /);
    await other.play(matchIsOver);
    await other.until(({ table }) => table.seats[0] === null && table.youOwner);
    assert.deepEqual(await tablesOf(club.member), []);
    const sheet = await server.api("GET", `/api/matches/${other.table.matchId}`, club.member);
    assert.equal(sheet.hands.length, 1);
    await other.close();
  });

  test("leaves its sheets to every member, even one who may not enter it", async () => {
    const club = await Club.gather(server);
    const code = await club.addTable(club.owner, { hands: 1 });
    const clients = [await club.seat(club.owner, code), await club.seat(club.admin, code)];
    await startMatch(clients);
    await Promise.all(clients.map((client) => client.play(matchIsOver)));
    await clients[0].call("Lock", true);
    const sheet = () =>
      server.request("GET", `/api/matches/${clients[0].table.matchId}`, club.member);
    assert.equal((await sheet()).body.hands.length, 1);
    await club.remove(club.member, club.member);
    assert.equal(outcomeOf(await sheet()), "403 forbidden");
    await closeAll(clients);
  });

  test("is no longer the own table of an owner who has left the club", async () => {
    const club = await Club.gather(server);
    await club.addTable(club.member);
    await club.remove(club.member, club.member);
    assert.deepEqual(await tablesOf(club.member), []);
  });

  test("gives and takes the host's rights with the role", async () => {
    const club = await Club.gather(server);
    const client = await connect(server, club.member, await club.addTable(club.admin));
    assert.equal(await client.refusal("AddBot", "easy"), "not_host");
    await club.setRole(club.member, "admin");
    assert.equal(await client.refusal("AddBot", "easy"), "accepted");
    assert.deepEqual([client.table.youHost, client.table.youOwner], [true, true]);
    await club.setRole(club.member, "member");
    assert.equal(await client.refusal("AddBot", "easy"), "not_host");
    await client.until(({ table }) => !table.youHost && !table.youOwner);
    await client.close();
  });

  test("cannot lock out or remove an admin, even one who is offline", async () => {
    const club = await Club.gather(server, ["other"]);
    const code = await club.addTable(club.member);
    const host = await club.seat(club.member, code);
    await (await club.seat(club.admin, code)).close();
    await host.until(({ table }) => table.seats[1]?.online === false);
    assert.equal(await host.refusal("Remove", club.admin.id), "not_host");
    await host.call("Lock", true);
    assert.match((await negotiate(server, club.other, code)).error, /^table_locked/);
    const lookUp = (who) => server.api("GET", `/api/tables/${code}`, who);
    assert.deepEqual(await lookUp(club.other), { code, hasPassword: false, locked: true });
    assert.equal((await lookUp(club.owner)).club, club.id);
    await closeAll([host, await connect(server, club.owner, code)]);
  });

  test("counts what happened between negotiating and shaking hands", async () => {
    const club = await Club.gather(server, ["host"]);
    const code = await club.addTable(club.host);
    const firstMessageAfter = async (who, change) => {
      const { connectionToken } = await negotiate(server, who, code);
      await change();
      const path = `/hub?table=${code}&id=${connectionToken}&access_token=${who.token}`;
      const wire = await Wire.websocket(server.port, path);
      wire.sendText(HANDSHAKE);
      await wire.message();
      return wire.message().finally(() => wire.close());
    };
    const demoted = await firstMessageAfter(club.admin, () => club.setRole(club.admin, "member"));
    assert.equal(demoted.arguments[0].youHost, false);
    const removed = await firstMessageAfter(club.member, () => club.remove(club.member));
    assert.match(removed.error, /^not_found/);
  });

  test("erases a forgotten member's name", async () => {
    const club = await Club.gather(server);
    const client = await club.seat(club.member, await club.addTable(club.member));
    await forget(club.member);
    assert.match(await farewellOf(client), /^unauthorized/);
    const watcher = await connect(server, club.admin, client.table.code);
    await watcher.until(({ table }) => table.seats[0] === null);
    assert.deepEqual([watcher.table.name, watcher.table.owner.name], ["", ""]);
    await watcher.close();
  });

  test("closes with its club, in mid-hand too", async () => {
    const club = await Club.gather(server);
    const code = await club.addTable(club.member);
    const clients = [await club.seat(club.member, code), await club.seat(club.owner, code)];
    await startMatch(clients);
    await club.ask(club.owner, "DELETE");
    for (const client of clients)
      assert.equal(await farewellOf(client), "not_found: this table's club has been deleted");
    assert.deepEqual([await clubsOf(club.member), await tablesOf(club.member)], [[], []]);
  });

  test("is as it was after a restart, and costs an outsider a guess like any wrong code", async (t) => {
    const own = await startServer({ settings: { "limits.rate": "on" } });
    t.after(() => own.stop());
    const club = await Club.gather(own);
    const code = await club.addTable(club.member);
    await own.stop();
    await own.start();
    await eventually(async () => {
      const { error } = await negotiate(own, club.outsider, code);
      assert.match(error, /^(not_found|rate_limited)/);
      return error.startsWith("rate_limited");
    });
    const client = await connect(own, club.admin, code);
    assert.equal(client.table.youHost, true);
    await closeAll([client, await connect(own, club.member, code)]);
  });
});

describe("limits", () => {
  test("a player is in at most 50 clubs", async () => {
    const other = await Club.gather(server);
    const owner = other.outsider;
    const clubs = await many(50, () => Club.found(server, { owner }));
    await assert.rejects(Club.found(server, { owner }), /409.*limit_reached.*50 clubs/);
    await assert.rejects(other.join(owner), /409.*50 clubs/);
    await clubs[0].ask(owner, "DELETE");
    await other.join(owner);
    assert.equal((await clubsOf(owner)).length, 50);
  });

  test("the fullest club, with the longest names, refuses more and fits one answer", async () => {
    const name = "𠀀".repeat(24);
    const [owner, ...people] = await many(701, () => server.addPlayer(name));
    const club = await Club.found(server, { owner }, name);
    const gone = people.splice(0, 201);
    await many(201, async (i) => {
      await club.join(gone[i]);
      await club.merge(gone[i], owner);
    });
    await many(499, (i) => club.join(people[i]));
    await assert.rejects(club.join(await server.addPlayer()), /409.*500 members/);
    await assert.rejects(club.setRole(gone[0], "member"), /409.*500 members/);
    const codes = await many(40, () => club.addTable(owner, { seats: 10 }));
    await assert.rejects(club.addTable(owner), /409.*40 open tables/);
    await many(40, async (table) => {
      for (const { token } of people.slice(0, 10)) {
        const wire = await Wire.hub(
          server.port,
          `/hub?table=${codes[table]}&access_token=${token}`,
        );
        wire.sendText(call("1", "Sit"));
        await wire.messageOfType(3);
        wire.close();
      }
    });
    const { members, former, tables } = await club.view();
    const sitting = tables.flatMap((table) => table.sitting).filter(Boolean);
    assert.deepEqual([members.length, former.length, sitting.length], [500, 200, 400]);
  });
});
