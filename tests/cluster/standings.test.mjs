// A club's standings on PostgreSQL, with its tables on two nodes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Club } from "../support/clubs.mjs";
import { Cluster } from "../support/cluster.mjs";
import { paizhuo } from "../support/data.mjs";
import { Postgres } from "../support/postgres.mjs";
import { startServer } from "../support/server.mjs";
import { checkStandings, playEvening, playMatch, testStandings } from "../support/standings.mjs";

const postgres = await Postgres.start();
const cluster = await Cluster.start(postgres, 2);
after(async () => {
  await cluster.stop();
  await postgres.remove();
});

testStandings(cluster.nodes[0]);

test("matches are left out and put back while both nodes store their hands", async () => {
  const club = await Club.gather(cluster.nodes[0]);
  const people = [club.owner, club.member];
  let playing = true;
  const played = Promise.all([1, 2, 3, 4].map(() => playMatch(club, people, { hands: 25 })));
  const over = played.finally(() => {
    playing = false;
  });
  let changes = 0;
  while (playing) {
    for (const { id } of (await club.ask(club.admin, "GET", "/matches")).matches) {
      for (const counted of [false, true]) {
        await club
          .at(cluster.nodes[changes++ % 2])
          .ask(club.admin, "PATCH", `/matches/${id}`, { counted });
      }
    }
  }
  const records = (await over).flat();
  await checkStandings(club, records);
  // So few hands are read one by one, and their sums only once the block is full.
  const sums = await cluster.query(
    `SELECT sum(s.hands), sum(wins) FROM paizhuo.club_sums s JOIN paizhuo.club_ledgers ON number = ledger
     WHERE club = '\\x${club.id}' GROUP BY span`,
  );
  const wins = records.flatMap(({ scores }) => scores.filter((score) => score > 0)).length;
  assert.deepEqual(sums, Array(3).fill(["200", `${wins}`]));
});

test("migrate carries the standings, which then go on", async (t) => {
  const single = await startServer();
  const club = await playEvening(single);
  const { matchId } = club.records[0];
  await club.ask(club.admin, "PATCH", `/matches/${matchId}`, { counted: false });
  await club.merge(club.ann, club.bo);
  const lines = { [club.ann.id]: club.bo.id };
  const matches = await club.ask(club.member, "GET", "/matches");
  await single.stop();
  const empty = await Cluster.start(postgres, 0);
  t.after(() => empty.stop());
  const copied = await paizhuo(
    "migrate",
    "--data",
    single.data,
    "--to",
    postgres.url(empty.database),
  );
  assert.equal(copied.stderr, "");

  const moved = club.at(await empty.addNode());
  assert.deepEqual(await moved.ask(club.member, "GET", "/matches"), matches);
  await checkStandings(
    moved,
    club.records.filter((each) => each.matchId !== matchId),
    {},
    lines,
  );
  await moved.ask(club.admin, "PATCH", `/matches/${matchId}`, { counted: true });
  const more = await playMatch(moved, [club.owner, club.bo], { hands: 2 });
  await checkStandings(moved, [...club.records, ...more], {}, lines);
  const next = await Club.found(moved.server, { owner: club.bo });
  await checkStandings(next, await playMatch(next, [club.bo], { hands: 1 }, 1));
});
