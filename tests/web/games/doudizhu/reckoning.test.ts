// The expected figures are worked out by hand from docs/rules.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { reckon } from "../../../../web/games/doudizhu/reckoning";
import type { DoudizhuRules, DoudizhuView } from "../../../../web/games/doudizhu/types";

/** Seat 0 is the landlord. Each line is written out as the result shows it. */
function linesOf(
  factors: Partial<DoudizhuView["factors"]>,
  doubling: DoudizhuRules["doubling"],
  doublers: number[],
  multipliers: number[],
) {
  const view = {
    landlord: 0,
    factors: { bid: 1, robs: 0, bombs: 0, rockets: 0, open: false, spring: false, ...factors },
    seats: [0, 1, 2].map((seat) => ({
      count: 0,
      shown: null,
      move: null,
      doubled: doublers.includes(seat),
    })),
    result: { scores: [], winner: null, multipliers: [null, ...multipliers] },
  };
  return reckon(view, { doubling }).map(
    ({ seats, factors, product, multiplier }) =>
      `${seats}: ${factors.map((each) => each.join(" ")).join(", ")} = ${product}, pays ${multiplier}`,
  );
}

test("a rocket is named as one, apart from the bombs", () => {
  assert.deepEqual(linesOf({ bombs: 1, rockets: 1 }, "off", [], [2, 2]), [
    "1,2: rocket 2 = 2, pays 2",
  ]);
  assert.deepEqual(linesOf({ robs: 2, bombs: 3, rockets: 1, spring: true }, "off", [], [64, 64]), [
    "1,2: rob 4, bomb 4, rocket 2, spring 2 = 64, pays 64",
  ]);
});

test("the landlord's double counts for both farmers, and a farmer's for that farmer", () => {
  assert.deepEqual(linesOf({ bid: 3 }, "together", [0, 2], [6, 12]), [
    "1: bid 3, landlordDouble 2 = 6, pays 6",
    "2: above 6, farmerDouble 2 = 12, pays 12",
  ]);
  assert.deepEqual(linesOf({ open: true }, "together", [0, 1, 2], [8, 8]), [
    "1,2: open 2, landlordDouble 2, farmerDouble 2 = 8, pays 8",
  ]);
});

test("a redouble counts only for the farmer who doubled", () => {
  assert.deepEqual(linesOf({ bid: 2 }, "competitive", [0, 1], [8, 2]), [
    "2: bid 2 = 2, pays 2",
    "1: above 2, farmerDouble 2, landlordDouble 2 = 8, pays 8",
  ]);
});

test("the cap shows as the difference between a product and what is paid", () => {
  assert.deepEqual(linesOf({ bid: 3, bombs: 2 }, "together", [1], [16, 12]), [
    "2: bid 3, bomb 4 = 12, pays 12",
    "1: above 12, farmerDouble 2 = 24, pays 16",
  ]);
});
