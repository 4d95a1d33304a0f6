// The evening that 0.1.0 stored. tests/fixtures/make-evening.mjs describes it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { paizhuo } from "./data.mjs";
import { closeAll, connect, matchIsOver } from "./players.mjs";
import { scratchFolder } from "./server.mjs";
import { byId, wholeSheet } from "./sheets.mjs";
import { eventually } from "./wire.mjs";

export const EVENING = {
  path: (file) => fileURLToPath(new URL(`../fixtures/0.1.0/evening/${file}`, import.meta.url)),
};
const { players, matches } = JSON.parse(readFileSync(EVENING.path("expected.json"), "utf8"));
const playerWith = (id) => Object.values(players).find((player) => player.id === id);
const idOf = (dealt, seat) => (dealt === "bot" ? String(seat + 1).padStart(32, "0") : dealt);
const counts = ({ record }) => record.scores.some((score) => score !== 0);

/** Nothing says who was dealt a passed-out deal in a match that has no hand. */
function upgraded(match, { dealt, record }) {
  const withId = (player, seat) => player && { id: idOf(dealt[seat], seat), ...player };
  return match.deals.some(counts) ? { ...record, players: record.players.map(withId) } : record;
}

function ledgerOf(match) {
  const lines = {};
  for (const { players: dealt, scores } of match.deals
    .filter(counts)
    .map((deal) => upgraded(match, deal))) {
    for (const [seat, player] of dealt.entries()) {
      if (!player) continue;
      const name = playerWith(player.id)?.name ?? player.name;
      lines[player.id] ??= { ...player, name, score: 0, hands: 0 };
      lines[player.id].score += scores[seat];
      lines[player.id].hands++;
    }
  }
  return lines;
}

async function checkRecords(server) {
  const files = [];
  for (const match of Object.values(matches)) {
    for (const deal of match.deals) {
      const record = await server.api("GET", `/api/hands/${deal.id}`);
      assert.deepEqual(record, upgraded(match, deal));
      files.push(join(scratchFolder(), "hand.json"));
      writeFileSync(files.at(-1), JSON.stringify(record));
    }
  }
  for (const file of files) assert.equal((await paizhuo("verify", file)).status, 0);
}

async function checkSheets(server) {
  for (const [key, match] of Object.entries(matches).filter(([, { id }]) => id)) {
    const { standings, hands } = await wholeSheet(server, match.id, players[`${key} owner`]);
    assert.deepEqual(byId(standings), ledgerOf(match), key);
    const row = ({ id, players, scores }) => ({ id, players, scores });
    const expected = match.deals.filter(counts).map((deal) => upgraded(match, deal));
    assert.deepEqual(hands.map(row), expected.map(row), key);
    for (const { game, form } of hands) assert.equal(form, game);
  }
  const { hands } = await server.api("GET", "/api/players/me/hands", players.uncle);
  assert.deepEqual(
    hands.map(({ id, matchId }) => [id, matchId]).reverse(),
    matches.family.deals.filter(counts).map(({ id }) => [id, matches.family.id]),
  );
}

/** With nobody connected. */
async function checkDoors(server) {
  for (const [key, { code }] of Object.entries(matches)) {
    const own = () => server.api("GET", "/api/players/me/tables", players[`${key} owner`]);
    const table = await eventually(async () => (await own()).tables[0]);
    assert.deepEqual([table.code, table.youSit], [code, true]);
  }
  const stranger = await server.addPlayer("Stranger");
  const statusOf = async (key, asker) =>
    (await server.request("GET", `/api/matches/${matches[key].id}`, asker)).status;
  assert.equal(await statusOf("family"), 200);
  assert.equal(await statusOf("crowd", stranger), 403);
  assert.equal(await statusOf("crowd", players["guest 0"]), 200);
  assert.equal(await statusOf("locked", stranger), 403);
  const { code } = matches.locked;
  assert.deepEqual(await server.api("GET", `/api/tables/${code}`), {
    code,
    hasPassword: false,
    locked: true,
  });
  assert.deepEqual((await server.api("GET", "/api/tables")).tables, []);
  const body = { game: "doudizhu" };
  const offered = await server.api("POST", "/api/quick-start", { ...stranger, body });
  assert.deepEqual([offered.quick, offered.seated], [true, 0]);
}

async function playOn(server, match) {
  const seated = match.inPlay.dealt.filter(Boolean).map(playerWith);
  const clients = await Promise.all(seated.map((player) => connect(server, player, match.code)));
  const [host] = clients;
  assert.deepEqual(byId(host.table.standings.filter(({ hands }) => hands > 0)), ledgerOf(match));
  assert.equal((await host.until(({ game }) => game)).id, match.inPlay.id);
  await Promise.all(clients.map((client) => client.play(matchIsOver)));
  const { standings, hands } = await wholeSheet(server, match.id, host.player);
  assert.deepEqual(byId(standings), byId(host.table.standings));
  assert.equal(hands.length, host.table.hands);
  await closeAll(clients);
}

/** `server` runs on a copy of it. Two of its matches are played to the end. */
export async function checkEvening(server) {
  await checkRecords(server);
  await checkSheets(server);
  await checkDoors(server);
  await playOn(server, matches.crowd);
  await playOn(server, matches.family);
}
