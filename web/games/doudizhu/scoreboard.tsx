// Along the top: the card counter, the landlord's three cards, the base and the multiplier.

import { CardRow } from "../../cards/card-view";
import { rankName } from "../../cards/names";
import { brief, t } from "../../text";
import { classes } from "../../ui/classes";
import { RANKS } from "./plays";
import { text } from "./text";
import type { Props } from "./types";

function Counter({ counts }: { counts: number[] }) {
  const columns = [...RANKS].map((rank, i) => ({ rank, count: counts[i] ?? 0 })).reverse();
  const spoken = columns.map(({ rank, count }) => `${rankName(rank)}: ${count}`).join(", ");
  return (
    <div class="counter" role="img" aria-label={`${text.counter}. ${spoken}`}>
      {columns.map(({ rank, count }) => (
        <span key={rank} class={classes(count === 0 && "none", count === 4 && "four")}>
          {text.counterJokers[rank] ?? rankName(rank)}
          <b>{count}</b>
        </span>
      ))}
    </div>
  );
}

export function Scoreboard({ view, rules, isReplay }: Props) {
  const kitty = view.kitty ? [...view.kitty].reverse() : [null, null, null];
  return (
    <div class="scoreboard">
      {view.counter && !isReplay && <Counter counts={view.counter} />}
      <div class="stakes">
        <p>
          {t.common.base}
          <b class="figure">{brief(rules.base, 3)}</b>
        </p>
        <figure class="kitty" aria-label={text.kitty}>
          <CardRow cards={kitty} />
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
