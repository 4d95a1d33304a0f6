import { CardRow } from "../../cards/card-view";
import { isNiu, tierOf } from "./rankings";
import { className } from "./text";
import type { RankedHand } from "./types";

export function ClassLabel({ hand }: { hand: RankedHand }) {
  return (
    <b class={`class-label ${tierOf(hand.class)}`}>
      {className(hand.class)}
      {hand.multiplier > 1 && <small>×{hand.multiplier}</small>}
    </b>
  );
}

/** Three plus two, under the hand's name. */
export function OpenHand({ hand }: { hand: RankedHand }) {
  return (
    <div class="open-five">
      <CardRow class={isNiu(hand.class) ? "split" : ""} cards={hand.cards} />
      <ClassLabel hand={hand} />
    </div>
  );
}
