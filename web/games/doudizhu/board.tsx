import { Clock } from "../../board/clock";
import { PlayerTag } from "../../board/player-tag";
import { CardRow } from "../../cards/card-view";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { Effects } from "./effects";
import { cardsToGo, dealOf } from "./forms";
import { Hand } from "./hand";
import { tagged } from "./held";
import { asHeld, asLaid, highFirst, isPlay } from "./plays";
import { Role } from "./role";
import { Scenery } from "./scenery";
import { Scoreboard } from "./scoreboard";
import { useSelection } from "./selection";
import { Terms } from "./terms";
import { moveName, text } from "./text";
import { Turn } from "./turn";
import type { Props } from "./types";

const WARNING_AT = 2;
const NARROW_ROW_MAX = 8;
const LONG_PLAY = 14;

/** Where room is short, a long play lies in two even rows. */
const evenRow = (count: number) => (count > NARROW_ROW_MAX ? Math.ceil(count / 2) : count);

type Side = "left" | "across" | "right";

/** Where the others sit, from left to right, by the number of seats. Play passes to the right. */
const SIDES: Record<number, Side[]> = {
  2: ["left"],
  3: ["left", "right"],
  4: ["left", "across", "right"],
};

/** Whether a seat's pass came after somebody had called. */
function passedOnRobbing({ seats, last, factors }: Props["view"], seat: number): boolean {
  const caller = seats.findIndex(({ move }) => move === "call");
  if (caller < 0) return factors.robs > 0 && seat === last?.seat;
  const afterCaller = (other: number) => (other - caller + seats.length) % seats.length;
  return afterCaller(seat) <= afterCaller(last?.seat ?? caller);
}

/** What lies in front of a seat: its clock while it thinks, and else its latest move. */
function Front({ view, rules, deadline, seat }: Props & { seat: number }) {
  const move = view.seats[seat]?.move;
  if (view.movers.includes(seat) && deadline !== null) return <Clock deadline={deadline} />;
  if (!move) {
    const hasHadItsSay = rules.doubling === "together" || seat !== view.landlord;
    const isSecret = view.phase === "doubling" && hasHadItsSay && !view.movers.includes(seat);
    return isSecret ? <span class="call declined">{t.table.decided}</span> : null;
  }
  if (isPlay(move)) {
    const leads = view.toBeat?.seat === seat;
    const { cards, wild } = asLaid(move, view.wild);
    return (
      <CardRow
        key={move}
        class={classes("laid", !leads && "beaten", cards.length > LONG_PLAY && "long")}
        style={{ "--per-row": evenRow(cards.length), "--cards": cards.length }}
        cards={cards}
        wild={wild}
      />
    );
  }
  return (
    <span key={move} class={classes("call", move === "pass" && "declined")}>
      {moveName(move, view.phase, passedOnRobbing(view, seat))}
    </span>
  );
}

function Opponent({ side, ...props }: Props & { seat: number; side: Side }) {
  const { view, players, seat } = props;
  const { count = 0, shown = null } = view.seats[seat] ?? {};
  const toGo = cardsToGo(view, seat);
  return (
    <div class={classes(`opponent on-${side}`, !!shown?.length && "shows")}>
      <div class="opponent-head">
        <PlayerTag
          player={players[seat]}
          active={view.movers.includes(seat)}
          badge={<Role view={view} seat={seat} />}
        />
        <span
          class={classes("cards-left", toGo > 0 && toGo <= WARNING_AT && "few")}
          role="img"
          aria-label={text.cardsLeft(count)}
        >
          {count}
        </span>
      </div>
      {!!shown?.length && <CardRow class="open-hand" {...asHeld(shown, view.wild)} />}
      <div class="front">
        <Front {...props} />
      </div>
    </div>
  );
}

export function Board(props: Props) {
  const { view, players, bottom, controls, deadline } = props;
  const prompt = controls?.prompt;
  const { hand, selected, select, touch } = useSelection(view, prompt?.legal ?? []);
  const own = view.seats[bottom];
  const cards = controls && hand.length > 0 ? hand : own?.shown && tagged(own.shown);
  const seats = view.seats.length;
  const deal = dealOf(view);
  const clearOnTable = ({ target }: PointerEvent) => {
    if (!(target as Element).closest("button, .hand, .actions")) select([]);
  };

  return (
    <div class={`board for-${seats}`} data-phase={view.phase} onPointerDown={clearOnTable}>
      <Scenery />
      <Scoreboard {...props} />
      <div class="opponents">
        {SIDES[seats]?.map((side, i) => (
          <Opponent key={side} {...props} seat={(bottom + seats - 1 - i) % seats} side={side} />
        ))}
        <Terms {...props} />
      </div>
      <div class="own-front">
        {prompt ? (
          <Turn
            key={prompt.turn}
            view={view}
            controls={controls}
            legal={prompt.legal}
            deadline={deadline}
            hand={hand}
            selected={selected}
            onSelect={select}
          />
        ) : (
          <Front {...props} seat={bottom} />
        )}
      </div>
      {cards ? (
        <Hand
          cards={highFirst(cards, view.wild)}
          most={deal.hand + deal.kitty}
          wild={view.wild}
          selected={selected}
          onTouch={controls && !view.result ? touch : undefined}
        />
      ) : (
        <div class="hidden-hand" role="img" aria-label={text.cardsLeft(own?.count ?? 0)}>
          <CardRow cards={Array(own?.count).fill(null)} />
          <span class="cards-left">{own?.count}</span>
        </div>
      )}
      <div class="own-tag">
        <PlayerTag player={players[bottom]} active={view.movers.includes(bottom)} />
        <Role view={view} seat={bottom} />
      </div>
      <Effects view={view} />
    </div>
  );
}
