// Where in the deck the cards of a view must have been, for the check of the deal.
import { sighted, sightedWild } from "../../fair/check";
import { dealOf } from "./forms";
import { cardsOf, isPlay, without } from "./plays";
import type { DoudizhuView } from "./types";

export function sightings(view: DoudizhuView, you: number | null) {
  const size = dealOf(view);
  const kitty = view.kitty ?? [];
  const aside = view.aside ?? [];
  const bySeat = view.seats.flatMap(({ shown, move }, seat) => {
    const played = move && isPlay(move) ? cardsOf(move) : [];
    // One's own open hand is in the view twice.
    return [seat === you ? view.cards : [], shown ?? []].flatMap((held) => {
      const dealt = without([...held, ...played], seat === view.landlord ? kitty : []);
      return sighted(dealt, seat * size.hand, size.hand);
    });
  });
  const kittyAt = view.seats.length * size.hand;
  return [
    ...bySeat,
    ...sighted(kitty, kittyAt, size.kitty),
    ...sighted(aside, kittyAt + size.kitty, aside.length),
    ...sightedWild(view.wild ?? []),
  ];
}
