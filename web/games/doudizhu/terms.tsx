// What a form adds to the table: the wild ranks, the let-off, and the cards that were set aside.
import { CardRow } from "../../cards/card-view";
import { asHeld } from "./plays";
import { text } from "./text";
import type { Props } from "./types";

const WILD_RANKS = { off: 0, one: 1, two: 2 };

export function Terms({ view, rules, isReplay }: Props) {
  const { wild = [], letOff = 0, aside } = view;
  const ranks = Array.from({ length: WILD_RANKS[rules.wild ?? "off"] }, (_, i) => wild[i] ?? null);
  return (
    <div class="terms">
      {ranks.length > 0 && (
        <p class="wild-ranks">
          {text.wild}
          <CardRow cards={ranks} wild={ranks.map(Boolean)} />
        </p>
      )}
      {letOff > 0 && (
        <p key={letOff} class="let-off">
          {text.letOff(letOff)}
        </p>
      )}
      {aside && isReplay && (
        <p>
          {text.aside}
          <CardRow {...asHeld(aside)} />
        </p>
      )}
    </div>
  );
}
