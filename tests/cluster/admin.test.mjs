// paizhuo admin on a cluster.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { testAdmin } from "../support/admin.mjs";
import { Cluster } from "../support/cluster.mjs";
import { paizhuo } from "../support/data.mjs";
import { Postgres } from "../support/postgres.mjs";
import { scratchFolder } from "../support/server.mjs";

const postgres = await Postgres.start();
after(() => postgres.remove());

function flagsFor(database) {
  const config = join(scratchFolder(), "paizhuo.ini");
  writeFileSync(config, `[store]\nurl = ${postgres.url(database)}\n`);
  return ["--config", config];
}

testAdmin(async (settings) => {
  const cluster = await Cluster.start(postgres, 2, settings);
  return {
    nodes: cluster.nodes,
    where: flagsFor(cluster.database),
    sql: (text) => cluster.query(text.replace("UPDATE ", "UPDATE paizhuo.")),
    stop: () => cluster.stop(),
  };
});

test("a database on which no node has run is left empty", async () => {
  const database = await postgres.createDatabase();
  const { status, stderr } = await paizhuo("admin", ...flagsFor(database), "invite");
  assert.match(stderr, /no paizhuo has run on that database/);
  assert.equal(status, 1);
  const schemas = "SELECT 1 FROM pg_namespace WHERE nspname = 'paizhuo'";
  assert.deepEqual(await postgres.query(schemas, database), []);
});
