import type { BoardProps } from "../../board/game";
import type { GameView } from "../../platform/api/types";

export interface DoudizhuRules {
  bidding: "rob" | "points" | "random";
  doubling: "off" | "together" | "competitive";
  openHand: boolean;
  base: number;
  cap: number | null;
  counter: boolean;
  wild?: "off" | "one" | "two";
}

export interface DoudizhuSeat {
  count: number;
  shown: string[] | null;
  move: string | null;
  doubled: boolean | null;
}

export interface DoudizhuView extends GameView {
  landlord: number | null;
  kitty: string[] | null;
  multiplier: number;
  factors: {
    bid: number;
    robs: number;
    /** Doublings, of which one bomb may make none or two. */
    bombs: number;
    /** How many of them were by rockets. */
    rockets: number;
    open: boolean;
    spring: boolean;
  };
  seats: DoudizhuSeat[];
  toBeat: { seat: number; kind: string; length?: number } | null;
  /** The classic game has none of these three. */
  wild?: string[];
  letOff?: number;
  aside?: string[] | null;
  counter: number[] | null;
  result: {
    scores: number[];
    winner: "landlord" | "farmers" | null;
    multipliers: (number | null)[];
  } | null;
}

export type Props = BoardProps<DoudizhuView, DoudizhuRules>;
