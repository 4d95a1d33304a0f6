// Along the top: the card counter, the landlord's cards, the base and the multiplier.

import { CardRow } from "../../cards/card-view";
import { rankName } from "../../cards/names";
import { brief, t } from "../../text";
import { classes } from "../../ui/classes";
import { dealOf } from "./forms";
import { asHeld, isWild, RANKS } from "./plays";
import { text } from "./text";
import type { Props } from "./types";

const NOT_IN_DECK_FOR_TWO = "34";

function Counter({ view }: Pick<Props, "view">) {
  const columns = [...RANKS]
    .map((rank, i) => ({ rank, count: view.counter?.[i] ?? 0 }))
    .filter(({ rank }) => view.seats.length > 2 || !NOT_IN_DECK_FOR_TWO.includes(rank))
    .reverse();
  const spoken = columns.map(({ rank, count }) => `${rankName(rank)}: ${count}`).join(", ");
  return (
    <div class="counter" role="img" aria-label={`${text.counter}. ${spoken}`}>
      {columns.map(({ rank, count }) => (
        <span
          key={rank}
          class={classes(
            count === 0 && "none",
            count >= 4 && "four",
            isWild(rank, view.wild) && "wild",
          )}
        >
          {text.counterJokers[rank] ?? rankName(rank)}
          <b>{count}</b>
        </span>
      ))}
    </div>
  );
}

export function Scoreboard({ view, rules, isReplay }: Props) {
  const kitty = view.kitty
    ? asHeld(view.kitty, view.wild)
    : { cards: Array(dealOf(view).kitty).fill(null) };
  return (
    <div class="scoreboard">
      {view.counter && !isReplay && <Counter view={view} />}
      <div class="stakes">
        <p class="base">
          {t.common.base}
          <b class="figure">{brief(rules.base, 3)}</b>
        </p>
        <figure class="kitty" aria-label={text.kitty}>
          <CardRow {...kitty} />
        </figure>
        <p>
          {text.multiplier}
          <b class="figure multiplier" key={view.multiplier}>
            ×{brief(view.multiplier, 4)}
          </b>
        </p>
      </div>
    </div>
  );
}
