import type { Game } from "../../board/game";
import { sighted } from "../../fair/check";
import { Board } from "./board";
import { cardsOf, isPlay } from "./plays";
import { Result } from "./result";
import { describeRules, RulesForm } from "./rules-form";
import { Settings } from "./settings";
import { describeMove, text } from "./text";
import type { DoudizhuRules, DoudizhuView } from "./types";

const HAND_SIZE = 17;
const KITTY_SIZE = 3;

function sightings(view: DoudizhuView, you: number | null) {
  const kitty = view.kitty ?? [];
  const bySeat = view.seats.flatMap(({ shown, move }, seat) => {
    const played = move && isPlay(move) ? cardsOf(move) : [];
    const cards = [...(seat === you ? view.cards : []), ...(shown ?? []), ...played];
    const dealt = cards.filter((card) => seat !== view.landlord || !kitty.includes(card));
    return sighted(dealt, seat * HAND_SIZE, HAND_SIZE);
  });
  return [...bySeat, ...sighted(kitty, 3 * HAND_SIZE, KITTY_SIZE)];
}

export const doudizhu: Game<DoudizhuView, DoudizhuRules> = {
  id: "doudizhu",
  text,
  mark: "斗",
  emblem: ["AS", "B", "R"],
  minSeats: 3,
  maxSeats: 3,
  defaults: {
    seats: 3,
    hands: 6,
    turnSeconds: 25,
    rules: { bidding: "rob", doubling: "off", openHand: false, base: 1, cap: null, counter: true },
  },
  Board,
  Result,
  RulesForm,
  Settings,
  endingMs: (view) => (view.factors.spring ? 1700 : 1000),
  isPassedOut: ({ result }) => result?.winner === null,
  describeRules,
  describeMove,
  sightings,
  reviewSides: () => [text.roles.landlord ?? "", text.roles.farmer ?? ""],
};
