// node bench/club/run.mjs sqlite|postgres HANDS
// How long a club of 100 members waits for its standings, and what that does to moves meanwhile.
// HANDS is a multiple of 50,000. First run `scripts/build release paizhuo_cli test_programs`.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Club } from "../../tests/support/clubs.mjs";
import { runSql } from "../../tests/support/data.mjs";
import { closeAll, eagerMove, startMatch } from "../../tests/support/players.mjs";
import { steadyPort } from "../../tests/support/ports.mjs";
import { Postgres } from "../../tests/support/postgres.mjs";
import { Server } from "../../tests/support/server.mjs";
import { History, MEMBERS } from "./history.mjs";

const RANGES = 100;
const TABLES = 4;
const THINK_MS = 40;

const [kind, hands] = [process.argv[2], Number(process.argv[3])];
if (!["sqlite", "postgres"].includes(kind) || !(hands > 0) || hands % 50_000 !== 0) {
  console.error("usage: run.mjs sqlite|postgres HANDS, where HANDS is a multiple of 50,000");
  process.exit(2);
}
const history = new History(hands);

/** Milliseconds, by what was timed. */
const timings = {};
async function timed(name, work) {
  const began = performance.now();
  const result = await work();
  timings[name] ??= [];
  timings[name].push(performance.now() - began);
  return result;
}

async function fill(server, postgres, club, ids) {
  if (!postgres) {
    const sql = history.sql(club.id, ids, {
      blob: (hex) => `x'${hex}'`,
      randomId: "randomblob(16)",
    });
    // Only the fill is to be quick: a server never has statistics.
    return runSql(
      server.data,
      `PRAGMA cache_size = -200000; BEGIN; ${sql.replace("ANALYZE;", "")} COMMIT`,
    );
  }
  const dialect = { blob: (hex) => `'\\x${hex}'::bytea`, randomId: "uuid_send(gen_random_uuid())" };
  await postgres.query(
    `SET search_path = paizhuo; SET work_mem = '256MB'; ${history.sql(club.id, ids, dialect)}
     SELECT setval('matches_number_seq', max(number)), setval('club_ledgers_number_seq', 1) FROM matches`,
  );
  await postgres.query("VACUUM ANALYZE");
  await postgres.query("CHECKPOINT");
}

/** Niu Niu at the club's own tables. `during` names what its moves are timed as; null ends it. */
async function startPlay(club, people) {
  const play = { during: "warming up" };
  const move = async (client) => {
    for (let answered; play.during; await sleep(THINK_MS)) {
      const { turn = answered, legal } = client.game.prompt ?? {};
      if (turn === answered) continue;
      answered = turn;
      await timed(`a move, ${play.during}`, () => client.call("Act", turn, eagerMove(legal)));
    }
  };
  const clients = [];
  for (let table = 0; table < TABLES; table++) {
    const code = await club.addTable(people[3 * table], { hands: 1000 });
    for (let seat = 0; seat < 3; seat++)
      clients.push(await club.seat(people[3 * table + seat], code));
    await startMatch(clients.slice(-3));
  }
  play.over = Promise.all(clients.map(move)).then(() => closeAll(clients));
  return play;
}

/** From a few hands to all of them, evenly by the logarithm, with ends in the thick of the play. */
function* ranges() {
  yield { to: history.endMs };
  for (let i = 1; i < RANGES; i++) {
    const length = Math.floor(hands ** (0.3 + (0.7 * i) / RANGES));
    const first = Math.floor(((i * 0.618034) % 1) * (hands - length));
    const ends = [first, first + length].map((hand) => history.timeOf(hand)).sort();
    yield {
      ...(i % 4 === 0 && { game: i % 8 ? "niuniu" : "doudizhu" }),
      from: ends[0],
      to: ends[1] + 1,
    };
  }
}

async function measure(club, people) {
  const get = (name, path) => timed(name, () => club.ask(club.owner, "GET", path));
  const play = await startPlay(club, people);
  await sleep(1000);
  play.during = "with no query";
  await sleep(5000);
  play.during = "during queries";
  const answers = [];
  let cursor = "";
  for (const range of ranges()) {
    const query = new URLSearchParams(range);
    const { standings } = await get("standings", `/standings?${query}`);
    await get("standings as CSV", `/standings?${query}&format=csv`);
    answers.push({ range, standings, chart: await get("totals", `/totals?${query}`) });
    cursor = (await get("matches", `/matches?cursor=${cursor}`)).next;
  }
  for (const match of (await get("matches", "/matches?cursor=2")).matches) {
    const what = `leaving out or putting back ${match.hands} hands`;
    play.during = `around ${what}`;
    for (let i = 0; i < 20; i++) {
      const body = { counted: i % 2 === 1 };
      await timed(what, () => club.ask(club.owner, "PATCH", `/matches/${match.id}`, body));
      await sleep(100);
    }
  }
  play.during = null;
  await play.over;
  const range = { to: history.endMs };
  const { standings } = await club.ask(club.owner, "GET", `/standings?to=${range.to}`);
  return [...answers, { range, standings, chart: answers[0].chart }];
}

/** Each answer's standings, and the middle of its chart. */
function check(answers, ids) {
  for (const { range, standings, chart } of answers) {
    const sums = history.sum(range).map((sum, i) => ({ id: ids[i], name: `Member ${i}`, ...sum }));
    assert.deepEqual(new Set(standings), new Set(sums.filter((sum) => sum.hands > 0)));
    const middle = chart.times.length >> 1;
    const halfway = history.sum({ ...range, to: chart.times[middle] + 1 });
    assert.deepEqual(
      chart.members.map(({ totals }) => [totals[middle], totals.at(-1)]),
      standings.map(({ id, points }) => [halfway[ids.indexOf(id)].points, points]),
    );
  }
}

function report() {
  delete timings["a move, warming up"];
  console.log(`${kind}, ${hands} hands\tcount\tmedian ms\t99% ms\tworst ms`);
  for (const [name, all] of Object.entries(timings)) {
    all.sort((a, b) => a - b);
    const at = (share) => all[Math.ceil(share * all.length) - 1].toFixed(1);
    console.log([name, all.length, at(0.5), at(0.99), at(1)].join("\t"));
  }
}

const postgres = kind === "postgres" ? await Postgres.start([]) : null;
const port = await steadyPort();
const settings = postgres
  ? { "store.url": postgres.url(), "node.url": `http://127.0.0.1:${port}` }
  : {};
const server = new Server({ port, settings });
try {
  await server.start();
  const people = [];
  for (let i = 0; i < MEMBERS; i++) people.push(await server.addPlayer(`Member ${i}`));
  const club = await Club.found(server, { owner: people[0] });
  for (const who of people) await club.join(who);
  const ids = people.map(({ id }) => id);
  await server.stop();
  await timed("filling the club", () => fill(server, postgres, club, ids));
  await server.start();
  const answers = await measure(club, people);
  report();
  check(answers, ids);
  console.log(`${answers.length} standings and charts equal the sums of their hands`);
} finally {
  await server.stop();
  await postgres?.remove();
}
