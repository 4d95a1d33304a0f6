import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { paizhuo, RELEASE_BINARY, readVectors } from "../support/cli.mjs";
import { doudizhuRecord, fairDeal, niuniuRecord } from "../support/records.mjs";
import { scratchFolder } from "../support/server.mjs";

const verifyText = (text, ...flags) => paizhuo(["verify", ...flags, "-"], text);
const verify = (record, ...flags) => verifyText(JSON.stringify(record), ...flags);
const verifyQuickly = (record) => paizhuo(["verify", "-"], JSON.stringify(record), RELEASE_BINARY);

function assertHolds({ status, stdout, stderr }) {
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  assert.match(stdout, /^ok: /);
}

function assertRefused({ status, stdout, stderr }, reason, what) {
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" }, what);
  assert.match(stderr, reason, what);
}

function changed(record, change) {
  const copy = structuredClone(record);
  change(copy);
  return copy;
}

test("the tests' own fair deal matches the vectors", () => {
  for (const { input, expect } of JSON.parse(readVectors("fair-deal.json"))) {
    const { deal, deck, lot } = fairDeal(input);
    assert.deepEqual([deal.lock, deck], [expect.lock, expect.deck]);
    assert.equal(lot([...input.playerSeeds.keys()]), expect.lotAmongAllSeats);
  }
});

test("records that were made without the program hold", () => {
  for (let number = 0; number < 8; number++) {
    assertHolds(verify(niuniuRecord(number)));
    assertHolds(verify(doudizhuRecord(2 ** 32 - 1 - number)));
  }
});

test("it reads a file, and says whose seeds were used", () => {
  const folder = scratchFolder();
  const path = join(folder, "hand.json");
  writeFileSync(path, JSON.stringify(niuniuRecord()));
  const result = paizhuo(["verify", path]);
  assertRefused(paizhuo(["verify", folder]), /cannot read it: Is a directory/);
  assertHolds(result);
  assert.match(
    result.stdout,
    /^seat 0 .* gave a seed +小明 🐂\nseat 1 .* no seed +Robot \(bot\)$/m,
  );
  assertRefused(paizhuo(["verify", `${path}x`]), /hand\.jsonx: cannot open it: No such file/);
});

test("--lock ties a record to the deal that a player saw", () => {
  const record = niuniuRecord();
  assert.match(verify(record).stdout, /only that the record agrees with itself/);
  assertHolds(verify(record, "--lock", record.deal.lock.toUpperCase()));
  assertRefused(verify(niuniuRecord(2), "--lock", record.deal.lock), /not the lock that was given/);
  assert.equal(verify(record, "--lock", "abc").status, 2);
  assert.equal(paizhuo(["verify"]).status, 2);
});

test("a record holds after an editor has been at it", () => {
  const reverseKeys = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  for (const record of [niuniuRecord(), doudizhuRecord()]) {
    const text = `\ufeff${JSON.stringify(record, reverseKeys, "\t").replaceAll("\n", "\r\n")}\r\n`;
    const escaped = JSON.stringify({ ...record, addedLater: [1] })
      .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .replace('"format":1', '"format":1.0');
    const clean = verify(record);
    assertHolds(clean);
    const utf16 = () => Buffer.from(text, "utf16le");
    for (const variant of [text, escaped]) assert.deepEqual(verifyText(variant), clean);
    for (const variant of [utf16(), utf16().swap16()])
      assertRefused(verifyText(variant), /save it as UTF-8/);
  }
});

/** The ways to all the numbers, strings, booleans and nulls in a value. */
function leaves(value, path = []) {
  if (value === null || typeof value !== "object") return [path];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, [...path, key]));
}

const OTHER_WORDS = {
  doudizhu: "niuniu",
  niuniu: "doudizhu",
  open_bid: "blind_bid",
  plain: "full",
  random: "rob",
  off: "together",
  pass: "bid 3",
  "bid 2": "bid 3",
  "bet 1": "bet 2",
  "bet 5": "bet 10",
};

/** A near value that is still of the right form, where there is one. */
function otherThan(value, key) {
  if (typeof value === "number") return key === "seat" ? Number(!value) : value + 1;
  if (typeof value === "boolean") return !value;
  if (value === null) return /^\d/.test(key) ? "1".repeat(64) : 1;
  return OTHER_WORDS[value] ?? value.slice(0, -1) + (value.endsWith("0") ? "1" : "0");
}

function parentOf(record, path) {
  return path.slice(0, -1).reduce((value, key) => value[key], record);
}

// No commitment covers the hand's ID or who sat there, and the docs say so.
const isLabel = (path) => path[0] === "id" || (path[0] === "players" && path.length === 3);

for (const record of [niuniuRecord(), doudizhuRecord()]) {
  test(`${record.game}: a change to any field is found`, () => {
    const isLateMove = (path) => path[0] === "moves" && Number(path[1]) > 7;
    const paths = leaves(record).filter((path) => !isLabel(path) && !isLateMove(path));
    assert.ok(paths.length > 40);
    for (const path of paths) {
      const key = path.at(-1);
      const tampered = changed(record, (copy) => {
        parentOf(copy, path)[key] = otherThan(parentOf(copy, path)[key], key);
      });
      assertRefused(verifyQuickly(tampered), /^paizhuo: standard input: .+\n$/, path.join("."));
    }
  });
}

test("a record must be whole", () => {
  const record = niuniuRecord();
  for (const object of ["", "rules", "setup", "deal"]) {
    for (const key of Object.keys(record[object] ?? record)) {
      const cut = changed(record, (copy) => delete (copy[object] ?? copy)[key]);
      assertRefused(verifyQuickly(cut), new RegExp(`${key} is missing`), key);
    }
  }
});

test("each kind of forgery gets its own reason", () => {
  const cases = [
    [/serverCommit does not follow/, (r) => Object.assign(r.deal, { serverSeed: "0".repeat(64) })],
    [/commits\[2\] does not follow/, (r) => r.deal.playerSeeds.splice(2, 1, "0".repeat(64))],
    [/playerSeeds\[0\] must be a seed/, (r) => r.deal.playerSeeds.splice(0, 1, null)],
    [/lock does not follow/, (r) => Object.assign(r.deal, { lock: r.deal.serverCommit })],
    [/differ from deal.rules/, (r) => Object.assign(r.rules, { odds: false })],
    [/not over after its 7 moves/, (r) => r.moves.pop()],
    [/moves\[8\], "show" by seat 3, is refused: the hand is over/, (r) => r.moves.push(r.moves[7])],
    [/scores\[2\] is 9, but the cards and moves give 0/, (r) => r.scores.splice(2, 1, 9)],
    [/playerSeeds must be an array of 2 items/, (r) => r.players.splice(0, 1, null)],
    [/format 2, which needs a newer paizhuo/, (r) => Object.assign(r, { format: 2 })],
  ];
  for (const [reason, change] of cases) {
    assertRefused(verify(changed(niuniuRecord(), change)), reason);
  }
  const swapped = changed(doudizhuRecord(), (r) => {
    r.moves[3].move = r.moves[0].move;
  });
  assertRefused(verify(swapped), /moves\[3\], "play ..?" by seat \d, is refused/);
});

test("what is no record is refused with the cause", () => {
  const text = JSON.stringify(niuniuRecord());
  assertRefused(verifyText(""), /empty/);
  assertRefused(verifyText(text.slice(0, -20)), /bad JSON/);
  assertRefused(verifyText(text + text), /bad JSON/);
  assertRefused(verifyText(text.replace("{", '{"scores":[],')), /bad JSON/);
  assertRefused(verifyText('{"error":{"code":"not_found"}}'), /not a hand record/);
  assertRefused(verifyText(text + " ".repeat(1 << 20)), /over 1048576 bytes/);
});
