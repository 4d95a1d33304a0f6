import assert from "node:assert/strict";
import { test } from "node:test";
import { callOf } from "../../../../web/games/doudizhu/calls";
import type { DoudizhuView } from "../../../../web/games/doudizhu/types";

const seats = (...each: object[]) =>
  [0, 1, 2].map((i) => ({ count: 9, move: null, doubled: null, ...each[i] }));
const view = (fields: object) =>
  ({
    seq: 1,
    phase: "playing",
    movers: [0],
    seats: seats(),
    factors: {},
    ...fields,
  }) as DoudizhuView;
const calls = (move: string | null, after = {}, before = {}) =>
  (["zh", "en"] as const).map((language) =>
    callOf(view({ last: { seat: 0, move }, ...after }), view(before), language),
  );

test("plays are called as people call them", () => {
  for (const [kind, cards, ...expected] of [
    ["single", "2S", "二", "two"],
    ["single", "R", "大王", "big joker"],
    ["single", "TS", "十", "ten"],
    ["pair", "3S 3H", "对三", "pair of threes"],
    ["pair", "6S 6H", "对六", "pair of sixes"],
    ["trio", "AS AH AD", "三个尖", "three aces"],
    ["trio_pair", "3S 3H 3D KS KH", "三带一对", "trio with a pair"],
    ["rocket", "B R", "王炸", "rocket"],
  ])
    assert.deepEqual(calls(`play ${cards}`, { toBeat: { kind } }), expected);
  const nearlyOut = { toBeat: { kind: "single" }, seats: seats({ count: 1 }) };
  assert.deepEqual(calls("play QS", nearlyOut), ["圈，只剩一张牌了", "queen, last card"]);
});

test("a pass has the word of the phase in which it was made", () => {
  assert.equal(calls("pass")[0], "要不起");
  assert.equal(calls("pass", {}, { phase: "bidding" })[0], "不叫");
  const called = seats({}, { move: "call" });
  assert.equal(calls("pass", {}, { phase: "bidding", seats: called })[0], "不抢");
});

test("nothing is said of doubling until all have decided", () => {
  const own = { phase: "doubling", seats: seats({ doubled: true }) };
  assert.deepEqual(calls("double", own, { phase: "doubling", movers: [0, 1] }), [null, null]);
  const shown = seats({ doubled: false }, { doubled: true }, { doubled: false });
  assert.equal(calls("pass", { seats: shown }, { phase: "doubling" })[0], "加倍");
  const toReply = { phase: "doubling", seats: shown };
  assert.equal(calls("pass", { seats: shown }, toReply)[0], "不加倍");
  assert.equal(calls("redouble", {}, toReply)[0], "再加倍");
});
