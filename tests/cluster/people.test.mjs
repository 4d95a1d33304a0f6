// Ledgers and rights in a cluster: across a takeover, and from what 0.1.0 stored.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { after, before, test } from "node:test";
import { Cluster } from "../support/cluster.mjs";
import { paizhuo, readFiles } from "../support/data.mjs";
import { checkEvening, EVENING } from "../support/evening.mjs";
import { closeAll, connect, matchIsOver, seatTable, startMatch } from "../support/players.mjs";
import { Postgres } from "../support/postgres.mjs";
import { scratchFolder } from "../support/server.mjs";
import { byId, wholeSheet } from "../support/sheets.mjs";
import { eventually } from "../support/wire.mjs";

let postgres;
before(async () => {
  postgres = await Postgres.start();
});
after(() => postgres.remove());

async function emptyCluster(t) {
  const cluster = await Cluster.start(postgres, 0);
  t.after(() => cluster.stop());
  return cluster;
}

async function oldCluster(t) {
  const cluster = await emptyCluster(t);
  const restore = ["-Xq", "--set=ON_ERROR_STOP=1", "-f", EVENING.path("postgres.sql")];
  await postgres.run("psql", restore, cluster.database);
  return cluster;
}

test("the ledger, the ties and access to the sheet hold across a takeover", async (t) => {
  const cluster = await emptyCluster(t);
  const first = await cluster.addNode();
  const choices = { game: "niuniu", hands: 2, turnSeconds: 300 };
  const { code, players, clients } = await seatTable(first, choices, { people: 3, bots: 1 });
  const [host, friend, leaver] = clients;
  const [watcher, pest, stranger] = await Promise.all([1, 2, 3].map(() => first.addPlayer()));
  await host.call("SetPassword", "sesame");
  const { invite } = await host.until(({ table }) => table.invite && table);
  for (const player of [watcher, pest])
    await (await connect(first, player, code, { query: `&invite=${invite}` })).close();
  const visitor = await connect(first, pest, code);
  await host.call("Remove", pest.id);
  await visitor.until(({ closed }) => closed);
  await startMatch(clients);
  await leaver.call("Stand");
  const inSecondHand = ({ game }) => game.number === 2;
  await Promise.all([host, friend].map((client) => client.play(inSecondHand)));
  const { matchId, standings } = host.table;

  const second = await cluster.addNode();
  async function checkRights() {
    const statuses = [];
    for (const asker of [...players, watcher, pest, stranger, undefined])
      statuses.push((await second.request("GET", `/api/matches/${matchId}`, asker)).status);
    assert.deepEqual(statuses, [200, 200, 200, 200, 403, 403, 403]);
    const counts = [];
    for (const player of players)
      counts.push((await second.api("GET", "/api/players/me/tables", player)).tables.length);
    assert.deepEqual(counts, [1, 1, 0]);
  }
  await checkRights();
  await first.kill();
  await cluster.query(`DELETE FROM paizhuo.leases WHERE url = '${first.url}'`); // as if run out
  await eventually(async () => (await cluster.ownerOf(code)) === second);

  const back = await Promise.all(players.slice(0, 2).map((each) => connect(second, each, code)));
  assert.deepEqual(back[0].table.standings, standings);
  await assert.rejects(connect(second, pest, code), /removed/);
  await Promise.all(back.map((client) => client.play(matchIsOver)));
  await checkRights();
  const sheet = await wholeSheet(second, matchId, players[2]);
  assert.deepEqual(byId(sheet.standings), byId(back[0].table.standings));
  assert.deepEqual(
    players.map(({ id }) => byId(sheet.standings)[id].hands),
    [2, 2, 1],
  );
  await closeAll([...back, ...clients]);
});

test("a kill during the upgrade from 0.1.0 loses nothing", async (t) => {
  const cluster = await oldCluster(t);
  // Holds the upgrade when it has written all its rows, and changed every hand.
  await cluster.query(
    `CREATE TABLE public.gate AS SELECT 1;
     CREATE FUNCTION public.wait() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       WHILE EXISTS (SELECT FROM public.gate) LOOP PERFORM pg_sleep(0.01); END LOOP;
       RETURN NULL; END $$;
     CREATE TRIGGER wait AFTER UPDATE ON paizhuo.hands EXECUTE FUNCTION public.wait()`,
  );
  const dump = async () =>
    (await postgres.run("pg_dump", ["--schema=paizhuo"], cluster.database)).replace(/^\\.*/gm, "");
  const stored = await dump();
  const starting = assert.rejects(cluster.addNode(), /exit SIGKILL/);
  const sleepers = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  await eventually(async () => (await cluster.query(sleepers)).length > 0);
  await cluster.nodes[0].kill();
  await starting;
  await cluster.query("DELETE FROM public.gate");
  assert.equal(await dump(), stored);
  await checkEvening(await cluster.addNode());
});

test("migrate takes a directory of 0.1.0, whose tables are shut until they run", async (t) => {
  const cluster = await emptyCluster(t);
  const data = scratchFolder();
  cpSync(EVENING.path("data"), data, { recursive: true });
  const files = readFiles(data);
  const url = postgres.url(cluster.database);
  const { stdout } = await paizhuo("migrate", "--data", data, "--to", url);
  assert.equal(stdout, "Copied players: 23, open tables: 5, finished hands: 18\n");
  assert.deepEqual(readFiles(data), files);
  const offers = "SELECT sum(open), sum(listed), sum(joinable_at) FROM paizhuo.live_tables";
  assert.deepEqual(await cluster.query(offers), [["0", "0", "0"]]);
  await checkEvening(await cluster.addNode());
});

test("after the upgrade a node of 0.1.0 can add neither a table nor a hand", async (t) => {
  const cluster = await oldCluster(t);
  await cluster.addNode();
  for (const asThatReleaseWrites of [
    `live_tables (code, owner, listed, joinable_at, revision, game, summary, snapshot)
     VALUES (1, NULL, 1, 1, 0, 'niuniu', '', '')`,
    `hands (id, match_id, game, finished_at_ms, summary, record)
     VALUES ('', '', 'niuniu', 1, '', '')`,
  ])
    await assert.rejects(cluster.query(`INSERT INTO paizhuo.${asThatReleaseWrites}`), /not-null/);
});
