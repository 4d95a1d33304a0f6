// Who may do what in a club: every route and every hub call, tried by everyone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Club, outcomeOf } from "./clubs.mjs";
import { closeAll, connect, matchIsOver, startMatch } from "./players.mjs";

const ASKERS = ["owner", "admin", "member", "removed", "outsider", "nobody"];

const [OK, NEW, NO, NONE] = ["200", "201", "403 forbidden", "404 not_found"];
const [TOKEN, KEPT_OUT] = ["401 unauthorized", "403 removed"];
const ANY_PLAYER = [OK, OK, OK, OK, OK, TOKEN];
const MEMBERS = [OK, OK, OK, NONE, NONE, TOKEN];
const ADMINS = [OK, OK, NO, NONE, NONE, TOKEN];
const OWNER = [OK, NO, NO, NONE, NONE, TOKEN];
const NO_ONE = [NO, NO, NO, NONE, NONE, TOKEN];

/**
 * [request, outcome for each of ASKERS, body]. A word in braces stands for an ID or a key: `host` is
 * a plain member, `deputy` a second admin, and `match` was played by `host` and `guest`.
 */
export const ROUTES = [
  ["POST /api/clubs", [NEW, NEW, NEW, NEW, NEW, TOKEN], { name: "Ours" }],
  ["GET /api/players/me/clubs", ANY_PLAYER],
  ["GET /api/clubs/{club}", MEMBERS],
  ["PATCH /api/clubs/{club}", ADMINS, { name: "Renamed" }],
  ["DELETE /api/clubs/{club}", OWNER],
  ["POST /api/clubs/{club}/invite", ADMINS],
  ["POST /api/clubs/{club}/members", [OK, OK, OK, KEPT_OUT, OK, TOKEN], { invite: "{invite}" }],
  ["POST /api/clubs/{club}/members", [OK, OK, OK, KEPT_OUT, NONE, TOKEN], { invite: "wrong" }],
  ["PATCH /api/clubs/{club}/members/{host}", OWNER, { role: "admin" }],
  ["PATCH /api/clubs/{club}/members/{host}", OWNER, { role: "owner" }],
  ["PATCH /api/clubs/{club}/members/{deputy}", OWNER, { role: "member" }],
  ["PATCH /api/clubs/{club}/members/{self}", OWNER, { role: "owner" }],
  ["PATCH /api/clubs/{club}/members/{owner}", NO_ONE, { role: "member" }],
  ["PATCH /api/clubs/{club}/members/{removed}", ADMINS, { role: "member" }],
  [
    "PATCH /api/clubs/{club}/members/{outsider}",
    [NONE, NONE, NO, NONE, NONE, TOKEN],
    { role: "member" },
  ],
  ["DELETE /api/clubs/{club}/members/{self}", [NO, OK, OK, NONE, NONE, TOKEN]],
  ["DELETE /api/clubs/{club}/members/{host}", ADMINS],
  ["DELETE /api/clubs/{club}/members/{deputy}", OWNER],
  ["DELETE /api/clubs/{club}/members/{owner}", NO_ONE],
  ["DELETE /api/clubs/{club}/members/{outsider}", [NONE, NONE, NO, NONE, NONE, TOKEN]],
  ["POST /api/clubs/{club}/members/{guest}/merge", ADMINS, { from: "{host}" }],
  ["POST /api/clubs/{club}/members/{guest}/merge", ADMINS, { from: "{removed}" }],
  ["POST /api/clubs/{club}/members/{guest}/merge", OWNER, { from: "{deputy}" }],
  ["POST /api/clubs/{club}/members/{guest}/merge", NO_ONE, { from: "{owner}" }],
  ["GET /api/clubs/{club}/standings", MEMBERS],
  ["GET /api/clubs/{club}/standings?format=csv", MEMBERS],
  ["GET /api/clubs/{club}/totals", MEMBERS],
  ["GET /api/clubs/{club}/matches", MEMBERS],
  ["PATCH /api/clubs/{club}/matches/{match}", ADMINS, { counted: false }],
  ["POST /api/tables", [NEW, NEW, NEW, NONE, NONE, TOKEN], { game: "niuniu", club: "{club}" }],
  ["GET /api/tables/{code}", [OK, OK, OK, NONE, NONE, NONE]],
  ["GET /api/matches/{match}", [OK, OK, OK, NO, NO, NO]],
];

const YES = "accepted";
const TURNED_AWAY = ["not_found", "not_found", "unauthorized"];
const ALL_SEATED = [YES, YES, YES, ...TURNED_AWAY];
const HOSTS = [YES, YES, "not_host", ...TURNED_AWAY];
const NO_DEAL = ["stale_deal", "stale_deal", "stale_deal", ...TURNED_AWAY];

/** [call, outcome for each of ASKERS, ...arguments], at the table of `host`, where `guest` sits. */
export const CALLS = [
  ["Sit", ALL_SEATED],
  ["Stand", ALL_SEATED],
  ["Ready", ALL_SEATED, false],
  ["AutoPlay", ALL_SEATED, true],
  ["Say", ALL_SEATED, "hello"],
  ["Hint", ALL_SEATED],
  ["Readings", ["bad_argument", "bad_argument", "bad_argument", ...TURNED_AWAY], ["3S"]], // none in Niu Niu
  ["Act", ALL_SEATED, "{turn}", "{move}"],
  ["TimeLeft", ALL_SEATED],
  ["Contribute", ALL_SEATED, true],
  ["Commit", NO_DEAL, 1, "ab".repeat(32)],
  ["Reveal", NO_DEAL, 1, "ab".repeat(32)],
  ["Start", HOSTS],
  ["EndMatch", HOSTS],
  ["AddBot", HOSTS, "easy"],
  ["Configure", HOSTS, { hands: 5 }],
  ["Kick", HOSTS, 0],
  ["Lock", HOSTS, true],
  ["Remove", HOSTS, "{host}"],
  ["Remove", ["not_host", "not_host", "not_host", ...TURNED_AWAY], "{deputy}"],
  ["Admit", HOSTS, "{guest}"],
  ["MakeHost", HOSTS, "{guest}"],
  ["SetPassword", HOSTS, ""],
  ["SetPassword", ["bad_argument", "bad_argument", "not_host", ...TURNED_AWAY], "sesame"],
];
const MADE_IN_PLAY = ["Hint", "Readings", "Act", "EndMatch"];

async function setScene(server) {
  const club = await Club.gather(server, ["deputy", "host", "guest"]);
  await club.setRole(club.deputy, "admin");
  club.code = await club.addTable(club.host, { hands: 1 });
  club.clients = [await club.seat(club.host, club.code), await club.seat(club.guest, club.code)];
  return club;
}

async function setSceneAfterMatch(server) {
  const club = await setScene(server);
  await startMatch(club.clients);
  await Promise.all(club.clients.map((client) => client.play(matchIsOver)));
  club.match = club.clients[0].table.matchId;
  return club;
}

function fill(template, club, words) {
  const all = { club: club.id, invite: club.invite, code: club.code, match: club.match, ...words };
  const meaning = (_, word) => all[word] ?? club[word].id;
  return template && JSON.parse(JSON.stringify(template).replace(/\{(\w+)\}/g, meaning));
}

/** A call is answered after the events of all before it, so the host's views are then current. */
async function stateOf(club) {
  const [host] = club.clients;
  await host.call("Contribute", false);
  const [details, standings, matches] = await Promise.all(
    ["", "/standings", "/matches"].map((path) => club.ask(club.owner, "GET", path)),
  );
  return {
    details,
    standings,
    matches,
    table: host.table,
    hand: host.game?.id,
    seq: host.game?.seq,
  };
}

async function tryRoute(club, asker, [request, , body]) {
  const { token, id: self = club.outsider.id } = club[asker] ?? {};
  const [method, path] = fill(request, club, { self }).split(" ");
  const send = (to) => club.server.request(method, to, { token, body: fill(body, club) });
  const before = await stateOf(club);
  const answer = await send(path);
  if (answer.status >= 300) assert.deepEqual(await stateOf(club), before, `${request}: ${asker}`);
  if (answer.status === 404 && ["removed", "outsider"].includes(asker)) {
    const unknown = path
      .replace(club.id, "ab".repeat(16))
      .replace(`/tables/${club.code}`, "/tables/0");
    assert.deepEqual(answer.body, (await send(unknown)).body);
  }
  return outcomeOf(answer);
}

async function tryCall(club, asker, [name, , ...args]) {
  const closed = await stateOf(club);
  const client = await connect(club.server, club[asker] ?? {}, club.code).catch((error) => error);
  if (client instanceof Error) {
    assert.deepEqual(await stateOf(club), closed);
    return /\b(not_found|unauthorized)\b/.exec(client.message)?.[1] ?? client.message;
  }
  club.clients.push(client);
  await client.call("Sit");
  await client.call("Ready", true);
  if (MADE_IN_PLAY.includes(name)) await startMatch(club.clients);
  const { turn, legal } = client.game?.prompt ?? {};
  const given = name === "Act" ? [turn, legal[0]] : fill(args, club);
  const before = await stateOf(club);
  const outcome = await client.refusal(name, ...given);
  if (outcome !== YES) assert.deepEqual(await stateOf(club), before, `${name}: ${asker}`);
  return outcome;
}

/** A scene is used again for as long as `spoils` says that it has not changed. */
async function checkTable(rows, makeScene, attempt, spoils) {
  let club;
  const seen = [];
  for (const row of rows) {
    const outcomes = [];
    for (const asker of ASKERS) {
      club ??= await makeScene();
      outcomes.push(await attempt(club, asker, row));
      if (!spoils(row, outcomes.at(-1))) continue;
      await closeAll(club.clients);
      club = undefined;
    }
    seen.push([row[0], outcomes, ...row.slice(2)]);
  }
  await closeAll(club?.clients ?? []);
  assert.deepEqual(seen, rows);
}

export function testClubRights(server) {
  test("each route of a club is for whom it should be, and a refusal changes nothing", () =>
    checkTable(
      ROUTES,
      () => setSceneAfterMatch(server),
      tryRoute,
      ([request], outcome) => !request.startsWith("GET") && [OK, NEW].includes(outcome),
    ));

  test("each call at a club's table is for whom it should be, and a refusal changes nothing", () =>
    checkTable(
      CALLS,
      () => setScene(server),
      tryCall,
      (_, outcome) => !TURNED_AWAY.includes(outcome),
    ));
}
