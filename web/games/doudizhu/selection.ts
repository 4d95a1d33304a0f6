// The cards of the viewer's hand, and which of them are raised.
import { useRef, useState } from "preact/hooks";
import { rankOf } from "../../cards/card";
import { useShortcuts } from "../../ui/hooks";
import { tagged } from "./held";
import { isWild, RANKS, runWithin } from "./plays";
import type { DoudizhuView } from "./types";

/** With wild ranks, `legal` lacks most choices of kickers and wild cards, so it cannot judge these. */
const mayBeUnlisted = (cards: string[], wild: string[] = []) =>
  wild.length > 0 &&
  cards.some(
    (card) =>
      isWild(card, wild) || cards.filter((other) => rankOf(other) === rankOf(card)).length > 2,
  );

/** All by their tags. Raised cards stay so from turn to turn, until they are played or put down. */
export function useSelection(view: DoudizhuView, legal: string[]) {
  const [raised, select] = useState<string[]>([]);
  const tags = useRef<string[]>([]);
  const hand = tagged(view.cards, tags.current, raised);
  tags.current = hand;
  const selected = raised.filter((card) => hand.includes(card));
  const touch = (cards: string[]) =>
    select((before) => {
      const kept = before.filter((card) => hand.includes(card) && !cards.includes(card));
      if (cards.every((card) => before.includes(card))) return kept;
      const isAsSwept = kept.length > 0 || mayBeUnlisted(cards, view.wild);
      return isAsSwept ? [...kept, ...cards] : runWithin(cards, legal);
    });
  // Each press of a rank's key raises one more of it, and after the last puts them all down.
  useShortcuts((key) => {
    const rank = key === "0" ? "T" : key.toUpperCase();
    const cards = hand.filter((card) => rankOf(card) === rank);
    const next = cards.find((card) => !selected.includes(card));
    if (key === "escape") select([]);
    else if (rank.length === 1 && RANKS.includes(rank)) touch(next ? [next] : cards);
    else return false;
    return true;
  });
  return { hand, selected, select, touch };
}
