// A club on PostgreSQL: what changes at one node holds at every node.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { testClubRights } from "../support/club-rights.mjs";
import { Club, farewellOf } from "../support/clubs.mjs";
import { Cluster } from "../support/cluster.mjs";
import { paizhuo } from "../support/data.mjs";
import { closeAll, connect } from "../support/players.mjs";
import { Postgres } from "../support/postgres.mjs";
import { startServer } from "../support/server.mjs";
import { eventually } from "../support/wire.mjs";

const postgres = await Postgres.start();
const cluster = await Cluster.start(postgres, 2);
after(async () => {
  await cluster.stop();
  await postgres.remove();
});

/** `home` runs the table, and the club is asked at the other node. */
async function clubWithTable() {
  const club = await Club.gather(cluster.nodes[0]);
  const code = await club.addTable(club.member);
  const home = await cluster.ownerOf(code);
  return { club: club.at(cluster.nodes.find((node) => node !== home)), code, home };
}

testClubRights(cluster.nodes[0]);

test("a role, a removal and a deletion reach a table at another node", async () => {
  const { club, code } = await clubWithTable();
  const [member, admin] = [await club.seat(club.member, code), await club.seat(club.admin, code)];
  const own = await club.server.api("GET", "/api/players/me/tables", club.member);
  assert.equal(own.tables[0].code, code);
  await club.setRole(club.admin, "member");
  await admin.until(({ table }) => !table.youHost);
  await club.remove(club.member);
  assert.match(await farewellOf(member), /^removed: /);
  await admin.until(({ table }) => table.seats[0] === null && table.youOwner);
  await club.ask(club.owner, "DELETE");
  assert.match(await farewellOf(admin), /^not_found: .*deleted/);
  assert.equal(await cluster.ownerOf(code), undefined);
});

test("every node lets a new member in at once, and shows an outsider no table", async () => {
  const { club, code, home } = await clubWithTable();
  const host = await connect(home, club.member, code);
  for (const node of cluster.nodes) {
    const negotiate = (table) => node.api("POST", `/hub/negotiate?table=${table}`, club.outsider);
    assert.deepEqual(await negotiate(code), await negotiate("000000"));
  }
  await club.join(club.outsider);
  const newcomer = await connect(home, club.outsider, code);
  await club.remove(club.outsider);
  await assert.rejects(connect(home, club.outsider, code), /not_found/);
  assert.match(await farewellOf(newcomer), /^removed: /);
  await host.close();
});

test("changes made at once on two nodes leave one owner and no circle", async () => {
  for (let round = 0; round < 5; round++) {
    const club = await Club.gather(cluster.nodes[0], ["a", "b"]);
    const { owner, a, b } = club;
    const race = async (method, ...requests) => {
      const sent = requests.map(([{ id }, path, body], i) =>
        club.at(cluster.nodes[i]).outcome(owner, method, `/members/${id}${path}`, body),
      );
      return (await Promise.all(sent)).sort();
    };
    const merges = await race("POST", [a, "/merge", { from: b.id }], [b, "/merge", { from: a.id }]);
    assert.deepEqual(merges, ["200", "404 not_found"]);
    const heirs = [club.admin, club.member].map((heir) => [heir, "", { role: "owner" }]);
    assert.deepEqual(await race("PATCH", ...heirs), ["200", "403 forbidden"]);
    assert.equal((await club.roles()).filter((role) => role.endsWith(":owner")).length, 1);
  }
});

test("a forgotten owner's club passes on, and its table hears", async () => {
  const club = await Club.gather(cluster.nodes[0]);
  await club.remove(club.admin);
  await club.join(club.outsider);
  const client = await connect(club.server, club.member, await club.addTable(club.outsider));
  await club.server.api("DELETE", "/api/players/me", club.owner);
  await client.until(({ table }) => table.youHost);
  assert.deepEqual(await club.roles(club.member), ["member:owner", "outsider:member"]);
  await client.close();
});

test("a table that is between nodes misses neither a removal nor its club's deletion", async () => {
  const { club, code, home } = await clubWithTable();
  let doomed;
  do doomed = await clubWithTable();
  while (doomed.home !== home);
  const clients = [await club.seat(club.member, code), await club.seat(club.admin, code)];
  await home.kill();
  await club.remove(club.member);
  await doomed.club.ask(doomed.club.owner, "DELETE");
  const sitting = async () => (await club.view()).tables[0].sitting.map((who) => who?.name);
  assert.deepEqual((await sitting()).slice(0, 2), ["member", "admin"]);
  await home.start();
  await eventually(async () => (await sitting())[0] === undefined);
  assert.equal((await sitting())[1], "admin");
  const left = `SELECT 1 FROM paizhuo.live_tables WHERE code = ${doomed.code}`;
  await eventually(async () => (await cluster.query(left)).length === 0);
  await closeAll(clients);
});

test("a club moves from SQLite whole, and its table stays its own", async (t) => {
  const single = await startServer();
  const club = await Club.gather(single, ["old"]);
  await club.merge(club.old, club.member);
  const code = await club.addTable(club.member);
  const before = await club.view();
  await single.stop();
  const target = await Cluster.start(postgres, 0);
  t.after(() => target.stop());
  const url = postgres.url(target.database);
  assert.equal((await paizhuo("migrate", "--data", single.data, "--to", url)).stderr, "");
  const node = await target.addNode();
  assert.deepEqual(await club.at(node).view(), before);
  await assert.rejects(connect(node, club.outsider, code), /not_found/);
  await (await connect(node, club.admin, code)).close();
});
