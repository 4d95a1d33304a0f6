// Score sheets, as a client reads them.
import assert from "node:assert/strict";

/** {standings, hands}, from all the pages. `asker` is a player, or left out. */
export async function wholeSheet(server, matchId, asker) {
  const sheet = { hands: [] };
  for (let cursor = ""; cursor !== null; ) {
    const page = await server.api("GET", `/api/matches/${matchId}?cursor=${cursor}`, asker);
    assert.ok(page.hands.length <= 100);
    sheet.standings = page.standings;
    sheet.hands.push(...page.hands);
    cursor = page.next;
  }
  return sheet;
}

/** For comparing standings, whose equal scores may come in any order. */
export function byId(standings) {
  const scores = standings.map(({ score }) => score);
  assert.deepEqual(
    scores,
    [...scores].sort((a, b) => b - a),
    "best first",
  );
  return Object.fromEntries(standings.map((line) => [line.id, line]));
}
