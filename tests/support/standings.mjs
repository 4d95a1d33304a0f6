// A club's standings against the records of its hands, for any kind of server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Club } from "./clubs.mjs";
import { closeAll, matchIsOver, startMatch } from "./players.mjs";
import { wholeSheet } from "./sheets.mjs";

async function seatAll(club, people, choices, bots = 0) {
  const code = await club.addTable(people[0], choices);
  const clients = [];
  for (const who of people) clients.push(await club.seat(who, code));
  for (let i = 0; i < bots; i++) await clients[0].call("AddBot", "easy");
  await startMatch(clients);
  return clients;
}

/** Answers the match's records, each with its `matchId` and `finishedAt`. */
async function finish(club, clients) {
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  const { matchId } = clients[0].table;
  await closeAll(clients);
  const { hands } = await wholeSheet(club.server, matchId, clients[0].player);
  return Promise.all(
    hands.map(async ({ id, finishedAt }) => {
      return { ...(await club.server.api("GET", `/api/hands/${id}`)), matchId, finishedAt };
    }),
  );
}

export async function playMatch(club, people, choices, bots) {
  return finish(club, await seatAll(club, people, choices, bots));
}

/** A club with three matches, of which two were played at once, and its `records`. */
export async function playEvening(server) {
  const club = await Club.gather(server, ["ann", "bo"]);
  const { owner, admin, member, ann, bo } = club;
  const matches = await Promise.all([
    playMatch(club, [owner, member, ann], { hands: 4 }, 1),
    playMatch(club, [admin, bo], { game: "doudizhu", hands: 2 }, 1),
  ]);
  await playMatch(club, [ann, bo], { hands: 1, club: undefined });
  matches.push(await playMatch(club, [bo, member], { hands: 3 }));
  return Object.assign(club, { records: matches.flat() });
}

/** {ID: {hands, wins, points}}. `lines` maps a merged player's ID to the one that took it over. */
function sumRecords(records, { game, from = 0, to = Infinity }, lines = {}) {
  const sums = {};
  for (const { players, scores, finishedAt, ...record } of records) {
    if ((game && record.game !== game) || finishedAt < from || finishedAt >= to) continue;
    players.forEach((player, seat) => {
      if (!player || player.bot) return;
      const id = lines[player.id] ?? player.id;
      sums[id] ??= { hands: 0, wins: 0, points: 0 };
      sums[id].hands++;
      sums[id].wins += Number(scores[seat] > 0);
      sums[id].points += scores[seat];
    });
  }
  return sums;
}

/** Holds the standings and the chart of that range against the records, and answers the former. */
export async function checkStandings(club, records, range = {}, lines = {}) {
  const query = new URLSearchParams(range);
  const { standings } = await club.ask(club.owner, "GET", `/standings?${query}`);
  assert.deepEqual(
    Object.fromEntries(
      standings.map(({ id, hands, wins, points }) => [id, { hands, wins, points }]),
    ),
    sumRecords(records, range, lines),
    `${query}`,
  );
  assert.ok(standings.every((line, i) => i === 0 || line.points <= standings[i - 1].points));
  const { times, members } = await club.ask(club.owner, "GET", `/totals?${query}`);
  assert.deepEqual(
    members.map(({ id, name, totals }) => [id, name, totals.at(-1)]),
    standings.map(({ id, name, points }) => [id, name, points]),
  );
  times.forEach((time, i) => {
    const sums = sumRecords(records, { ...range, to: time + 1 }, lines);
    for (const { id, totals } of members) assert.equal(totals[i], sums[id]?.points ?? 0);
  });
  return standings;
}

const CELLS = {
  张三: '"张三"',
  "Player 1": '"Player 1"',
  May: '"May"',
  五月: '"五月"',
  "🀄": '"🀄"',
  'a,"b";=1': '"a,""b"";=1"',
  "=1+1": `"'=1+1"`,
  "+86": `"'+86"`,
  "-A1": `"'-A1"`,
  "@SUM(A1)": `"'@SUM(A1)"`,
  "＝1+1": `"'＝1+1"`,
  "007": `"'007"`,
  "1E5": `"'1E5"`,
  "１２": `"'１２"`,
  $5: `"'$5"`,
  "3月8日": `"'3月8日"`,
  五月一日: `"'五月一日"`,
  "Sept 2": `"'Sept 2"`,
  True: `"'True"`,
  "#N/A": `"'#N/A"`,
  "'x": `"''x"`,
};

export function testStandings(server) {
  test("standings equal the records, by game and to the millisecond", async () => {
    const club = await playEvening(server);
    const { records } = club;
    assert.equal((await checkStandings(club, records)).length, 5);
    for (const game of ["doudizhu", "niuniu"]) await checkStandings(club, records, { game });
    for (const { finishedAt: at } of records) {
      for (const range of [{ from: at }, { from: at + 1 }, { to: at }, { from: at, to: at + 1 }]) {
        await checkStandings(club, records, range);
      }
    }
    const { times } = await club.ask(club.member, "GET", "/totals?game=&from=&to=");
    assert.deepEqual(times, [...new Set(records.map((each) => each.finishedAt))].sort());
  });

  test("a line follows a rename, a departure, a merge and its undoing, and loses a forgotten name", async () => {
    const club = await playEvening(server);
    const { records, ann, bo, member, admin } = club;
    await server.api("PATCH", "/api/players/me", { ...member, body: { name: "老王" } });
    await club.remove(member, member);
    await server.api("DELETE", "/api/players/me", admin);
    await club.join(club.outsider);
    await club.merge(ann, bo);
    await club.merge(bo, club.outsider);
    const lines = { [ann.id]: club.outsider.id, [bo.id]: club.outsider.id };
    const standings = await checkStandings(club, records, {}, lines);
    assert.deepEqual(standings.map(({ name }) => name).sort(), ["", "outsider", "owner", "老王"]);
    await club.setRole(ann, "member");
    await checkStandings(club, records, {}, { [bo.id]: club.outsider.id });
  });

  test("a match that is left out stays out with its later hands, and can be put back", async () => {
    const club = await playEvening(server);
    const clients = await seatAll(club, [club.ann, club.owner], { hands: 3 });
    await Promise.all(clients.map((client) => client.play(({ table }) => table.handsPlayed > 0)));
    const setCounted = (counted) =>
      club.ask(club.admin, "PATCH", `/matches/${clients[0].table.matchId}`, { counted });
    await Promise.all([setCounted(false), setCounted(false)]);
    const late = await finish(club, clients);
    await checkStandings(club, club.records);

    const { matches, next } = await club.ask(club.member, "GET", "/matches");
    assert.deepEqual(
      [matches.map(({ counted }) => counted), next],
      [[false, true, true, true], null],
    );
    assert.deepEqual(matches[0], {
      id: late[0].matchId,
      game: "niuniu",
      form: "niuniu",
      startedAt: late[0].finishedAt,
      finishedAt: late[2].finishedAt,
      hands: 3,
      counted: false,
      standings: (await wholeSheet(server, late[0].matchId, club.member)).standings,
    });
    await Promise.all([setCounted(true), setCounted(true)]);
    await checkStandings(club, [...club.records, ...late]);
  });

  test("matches come in pages, newest first", async () => {
    const club = await Club.gather(server);
    const played = [];
    for (let i = 0; i < 22; i++)
      played.unshift((await playMatch(club, [club.owner], { hands: 1 }, 1))[0].matchId);
    const first = await club.ask(club.member, "GET", "/matches");
    const second = await club.ask(club.member, "GET", `/matches?cursor=${first.next}`);
    assert.deepEqual([first.matches.length, second.next], [20, null]);
    assert.deepEqual(
      [...first.matches, ...second.matches].map(({ id }) => id),
      played,
    );
  });

  test("the CSV is marked as UTF-8, and names stay text", async () => {
    const club = await Club.found(server, { owner: await server.addPlayer() }, '周五/"A"');
    const { owner } = club;
    const [{ scores }] = await playMatch(club, [owner], { hands: 1 }, 1);
    for (const [name, cell] of Object.entries(CELLS)) {
      await server.api("PATCH", "/api/players/me", { ...owner, body: { name } });
      const answer = await fetch(`${server.url}${club.path}/standings?format=csv&game=niuniu`, {
        headers: { authorization: `Bearer ${owner.token}` },
      });
      assert.equal(
        Buffer.from(await answer.arrayBuffer()).toString(),
        `\uFEFFname,hands,wins,points,id\r\n${cell},1,${Number(scores[0] > 0)},${scores[0]},${owner.id}\r\n`,
      );
      assert.equal(answer.headers.get("content-type"), "text/csv; charset=utf-8");
      assert.equal(
        decodeURIComponent(answer.headers.get("content-disposition")),
        `attachment; filename="standings-niuniu.csv"; filename*=UTF-8''周五__A_-standings-niuniu.csv`,
      );
    }
  });

  test("a bad parameter is named, to members only, and changes nothing", async () => {
    const club = await Club.gather(server);
    assert.deepEqual(await club.ask(club.member, "GET", "/totals"), { times: [], members: [] });
    const records = await playMatch(club, [club.owner], { hands: 1 }, 1);
    const match = `/matches/${records[0].matchId}`;
    for (const [path, cause, body] of [
      ["/standings?game=poker", /poker/],
      ["/standings?from=2026-01-01", /^from must be .*milliseconds/],
      ["/standings?format=csv&to=1.5", /^to must be/],
      ["/totals?from=-1", /^from must be/],
      ["/totals?to=99999999999999999999", /^to must be/],
      ["/standings?from=2&to=1", /later than to/],
      ["/standings?format=xlsx", /json or csv/],
      ["/matches?cursor=x", /^cursor/],
      [match, /counted/, {}],
      [match, /counted/, { counted: "no" }],
      [match, /count/, { count: false }],
    ]) {
      const method = body ? "PATCH" : "GET";
      const answer = await server.request(method, club.path + path, { ...club.admin, body });
      assert.equal(answer.status, 400, path);
      assert.match(answer.body.error.message, cause);
      assert.equal(await club.outcome(club.outsider, method, path, body), "404 not_found");
    }
    const other = await Club.found(server, { owner: club.owner });
    assert.equal(
      await other.outcome(club.owner, "PATCH", match, { counted: false }),
      "404 not_found",
    );
    await checkStandings(club, records);
    await checkStandings(other, []);
  });
}
