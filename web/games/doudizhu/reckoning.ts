// How a hand's multipliers came about, as products that anyone can check.
import type { DoudizhuRules, DoudizhuView } from "./types";

export type Cause =
  | "bid"
  | "rob"
  | "open"
  | "bomb"
  | "rocket"
  | "spring"
  | "farmerDouble"
  | "landlordDouble"
  /** The product of the line above. */
  | "above";

export interface Line {
  /** The farmers whose multiplier this is. */
  seats: number[];
  factors: [Cause, number][];
  product: number;
  /** What counts: less than the product if the cap held it down. */
  multiplier: number;
}

type Ending = Pick<DoudizhuView, "factors" | "seats" | "result" | "landlord">;

/** One line, or where only some farmers doubled, a second for them that goes on from the first. */
export function reckon(view: Ending, { doubling }: Pick<DoudizhuRules, "doubling">): Line[] {
  const { bid, robs, bombs, rockets, open, spring } = view.factors;
  const doubled = (seat: number | null) => !!view.seats[seat ?? -1]?.doubled;
  const twice = (cause: Cause, times: number | boolean): [Cause, number] => [cause, 2 ** +times];
  const byLandlord = doubled(view.landlord);
  const common: Line["factors"] = [
    ["bid", bid],
    twice("rob", robs),
    twice("open", open),
    twice("bomb", bombs - rockets),
    twice("rocket", rockets),
    twice("spring", spring),
    twice("landlordDouble", byLandlord && doubling === "together"),
  ];
  const ofDoublers = [
    twice("farmerDouble", true),
    twice("landlordDouble", byLandlord && doubling === "competitive"),
  ];
  const lineOf = (seats: number[], factors: Line["factors"]): Line => ({
    seats,
    factors: factors.filter(([, factor]) => factor > 1),
    product: factors.reduce((product, [, factor]) => product * factor, 1),
    multiplier: view.result?.multipliers[seats[0] ?? -1] ?? 0,
  });

  const farmers = [...view.seats.keys()].filter((seat) => seat !== view.landlord);
  const doublers = farmers.filter(doubled);
  if (doublers.length === farmers.length) return [lineOf(farmers, [...common, ...ofDoublers])];
  const first = lineOf(
    farmers.filter((seat) => !doubled(seat)),
    common,
  );
  if (doublers.length === 0) return [first];
  return [first, lineOf(doublers, [["above", first.product], ...ofDoublers])];
}
