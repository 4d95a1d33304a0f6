// A server's data directory, seen from outside.
import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { closeAll, matchIsOver, seatTable, startMatch } from "./players.mjs";
import { BINARY, startServer } from "./server.mjs";

/** Runs the binary while this process goes on playing, and answers {status, stdout, stderr}. */
export function paizhuo(...args) {
  return new Promise((resolve) => {
    execFile(BINARY, args, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

export function runSql(data, sql) {
  execFileSync(join(dirname(BINARY), "programs/run_sql"), [join(data, "paizhuo.db"), sql], {
    stdio: "pipe",
  });
}

/** Each file's bytes, by name. */
export function readFiles(data) {
  return Object.fromEntries(
    readdirSync(data).map((name) => [name, readFileSync(join(data, name))]),
  );
}

/** Plays a match of one hand against bots, and answers {player, code, handId}. */
export async function playOneHand(server) {
  const choices = { game: "doudizhu", hands: 1 };
  const { code, players, clients } = await seatTable(server, choices, { people: 1, bots: 2 });
  await startMatch(clients);
  await clients[0].play(matchIsOver);
  await closeAll(clients);
  return { player: players[0], code, handId: clients[0].game.id };
}

/** A table of three people, some moves into its only hand. */
export async function startHand(server, choices = {}) {
  const table = await seatTable(server, {
    game: "doudizhu",
    hands: 1,
    turnSeconds: 300,
    ...choices,
  });
  await startMatch(table.clients);
  const someMovesIn = ({ game }) => game.phase === "playing" && game.toBeat;
  await Promise.all(table.clients.map((client) => client.play(someMovesIn)));
  return table;
}

/** Copies the finished hands of a stopped server, under new IDs, until there are `count` more. */
export function addHistory(data, count) {
  runSql(
    data,
    `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
     INSERT INTO hands SELECT NULL, randomblob(16), randomblob(16), game, finished_at_ms, summary,
       record, ordinal FROM n, (SELECT * FROM hands LIMIT 1);
     INSERT OR IGNORE INTO hand_players
       SELECT number, seat, player, role FROM hands, (SELECT * FROM hand_players LIMIT 1)`,
  );
}

/**
 * A server that has stored a match of 1,000 hands, each with `seats` players of that `name` and
 * `score`, and a ledger of `lines`. Answers {server, player, matchId}.
 */
export async function serverWithLongMatch({ seats, lines, name, score }, options) {
  const server = await startServer(options);
  const player = await server.addPlayer(name);
  await server.stop();
  const matchId = "ab".repeat(16);
  const summary = JSON.stringify({
    id: matchId,
    game: "niuniu",
    players: Array(seats).fill({ id: player.id, name, bot: false }),
    scores: Array(seats).fill(score),
  });
  runSql(
    server.data,
    `CREATE TEMP TABLE n AS
       WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT i FROM n;
     INSERT INTO matches (number, id, table_id, game, first_at_ms, last_at_ms, hands)
       VALUES (1, x'${matchId}', x'00', 'niuniu', 0, 0, 1000);
     INSERT INTO match_players SELECT 1, iif(i = 1, x'${player.id}', randomblob(16)),
       iif(i = 1, NULL, '${name}'), 1000, 0, ${score} FROM n WHERE i <= ${lines};
     INSERT INTO hands SELECT i, randomblob(16), x'${matchId}', 'niuniu', i,
       json_set('${summary}', '$.finishedAt', ${Date.now()} + i), '', i FROM n`,
  );
  return { server: await server.start(), player, matchId };
}

/** What a running server has read so far, and the memory that is its own, in bytes. */
export function usageOf(server) {
  const read = (file, name) =>
    Number(readFileSync(`/proc/${server.process.pid}/${file}`, "utf8").split(name)[1].match(/\d+/));
  return { bytesRead: read("io", "rchar:"), memory: read("status", "RssAnon:") * 1024 };
}
