// The upgrade of a data directory from 0.1.0. tests/cluster does the same with PostgreSQL.
import assert from "node:assert/strict";
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { paizhuo, readFiles, runSql } from "../support/data.mjs";
import { checkEvening, EVENING } from "../support/evening.mjs";
import { Server, scratchFolder, startServer } from "../support/server.mjs";
import { eventually } from "../support/wire.mjs";

function copyOf(source = EVENING.path("data")) {
  const data = scratchFolder();
  cpSync(source, data, { recursive: true });
  return data;
}

test("a backup of it stays in the old format, and opens whole", async () => {
  const [original, data] = [copyOf(), scratchFolder()];
  const before = readFiles(original)["paizhuo.db"];
  assert.equal((await paizhuo("backup", "--data", original, join(data, "paizhuo.db"))).status, 0);
  assert.deepEqual(readFiles(original)["paizhuo.db"], before);
  assert.throws(() => runSql(data, "SELECT * FROM matches"), /no such table/);
  const server = await startServer({ data });
  await checkEvening(server).finally(() => server.stop());
});

test("kills during the upgrade lose nothing", async () => {
  const COPIES = 500;
  const data = copyOf();
  // Each copy of the evening has matches of its own.
  runSql(
    data,
    `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${COPIES})
     INSERT INTO hands SELECT number + 100 * i, randomblob(16),
       CAST(substr(hex(match_id), 1, 12) || printf('%04d', i) AS BLOB),
       game, finished_at_ms, summary, record FROM n, hands;
     INSERT INTO hand_players SELECT number, seat, CAST(substr(hex(player), 1, 16) AS BLOB), role
       FROM hands JOIN hand_players ON hand = number % 100 WHERE number > 100`,
  );
  const server = new Server({ data });
  const logBytes = () => statSync(join(data, "paizhuo.db-wal"), { throwIfNoEntry: false })?.size;
  let undone = 0;
  for (const mebibytes of [0, 5, 10]) {
    const starting = server.start().catch(() => {});
    await eventually(() => logBytes() > mebibytes << 20 || server.output.includes("serving at"));
    await server.kill();
    await starting;
    try {
      runSql(copyOf(data), "SELECT * FROM matches");
    } catch ({ message }) {
      assert.match(message, /no such table/);
      undone++;
    }
  }
  assert.ok(undone > 0, "no kill came in the middle");

  await server.start();
  await checkEvening(server).finally(() => server.stop());
  // The evening has 15 hands, with 56 scores among them.
  runSql(
    data,
    `CREATE TEMP TABLE copied (hands CHECK (hands = 15 * ${COPIES}),
       scores CHECK (scores = 56 * ${COPIES}), total CHECK (total = 0));
     INSERT INTO copied SELECT sum(hands),
         sum((SELECT sum(hands) FROM match_players WHERE match_number = number)),
         sum((SELECT sum(score) FROM match_players WHERE match_number = number))
       FROM matches
       WHERE id IN (SELECT match_id FROM hands EXCEPT
         SELECT match_id FROM hands WHERE number < 100)`,
  );
});
