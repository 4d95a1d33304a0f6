import type { BoardProps } from "../../board/game";
import type { GameView } from "../../platform/api/types";

export interface NiuniuRules {
  ranking: "plain" | "classic" | "full";
  banker: "open_bid" | "blind_bid" | "fixed" | "rotate" | "niuniu" | "none";
  multipliers: Record<string, number>;
  bets: number[];
  base: number;
  odds: boolean;
}

export interface RankedHand {
  /** The three that make the niu come first. */
  cards: string[];
  class: string;
  multiplier: number;
}

export interface NiuniuSeat {
  bid: number | null;
  bet: number | null;
  shown: RankedHand | null;
}

export interface NiuniuView extends GameView {
  banker: number | null;
  bid: number;
  candidates: number[];
  seats: (NiuniuSeat | null)[];
  best: RankedHand | null;
  odds: { win: number; points: number } | null;
}

export type Props = BoardProps<NiuniuView, NiuniuRules>;
