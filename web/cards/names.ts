import { t } from "../text";
import { isJoker, rankOf, suitOf } from "./card";

export function rankName(rank: string): string {
  if (rank === "B") return t.cards.smallJoker;
  if (rank === "R") return t.cards.bigJoker;
  return rank === "T" ? "10" : rank;
}

export function cardName(card: string | null, wild = false): string {
  if (card === null) return t.cards.faceDown;
  const rank = rankName(rankOf(card));
  if (wild) return t.cards.wild(rank);
  return isJoker(card) ? rank : t.cards.name(t.cards.suits[suitOf(card)] ?? "", rank);
}
