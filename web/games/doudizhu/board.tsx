import { useState } from "preact/hooks";
import { Clock } from "../../board/clock";
import { PlayerTag } from "../../board/player-tag";
import { rankOf } from "../../cards/card";
import { CardRow } from "../../cards/card-view";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { useShortcuts } from "../../ui/hooks";
import { Effects } from "./effects";
import { Hand } from "./hand";
import { arranged, cardsOf, isPlay, RANKS, runWithin } from "./plays";
import { Role } from "./role";
import { Scenery } from "./scenery";
import { Scoreboard } from "./scoreboard";
import { moveName, text } from "./text";
import { Turn } from "./turn";
import type { Props } from "./types";

const WARNING_AT = 2;
const NARROW_ROW_MAX = 8;

/** Where room is short, a long play lies in two even rows. */
const evenRow = (count: number) => (count > NARROW_ROW_MAX ? Math.ceil(count / 2) : count);

const highFirst = (cards: string[]) => [...cards].reverse();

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
    const cards = arranged(cardsOf(move));
    return (
      <CardRow
        key={move}
        class={classes("laid", !leads && "beaten")}
        style={{ "--per-row": evenRow(cards.length), "--cards": cards.length }}
        cards={cards}
      />
    );
  }
  const caller = view.seats.findIndex((other) => other.move === "call");
  const robbing = caller >= 0 && (seat === (caller + 1) % 3 || seat === view.last?.seat);
  return (
    <span key={move} class={classes("call", move === "pass" && "declined")}>
      {moveName(move, view.phase, robbing)}
    </span>
  );
}

function Opponent({ side, ...props }: Props & { seat: number; side: "left" | "right" }) {
  const { view, players, seat } = props;
  const { count = 0, shown = null } = view.seats[seat] ?? {};
  return (
    <div class={`opponent on-${side}`}>
      <div class="opponent-head">
        <PlayerTag
          player={players[seat]}
          active={view.movers.includes(seat)}
          badge={<Role view={view} seat={seat} />}
        />
        <span
          class={classes("cards-left", count > 0 && count <= WARNING_AT && "few")}
          role="img"
          aria-label={text.cardsLeft(count)}
        >
          {count}
        </span>
      </div>
      {!!shown?.length && <CardRow class="open-hand" cards={highFirst(shown)} />}
      <div class="front">
        <Front {...props} />
      </div>
    </div>
  );
}

/** The raised cards. They stay raised from turn to turn, until they are played or put down. */
function useSelection(hand: string[], legal: string[]) {
  const [raised, select] = useState<string[]>([]);
  const selected = raised.filter((card) => hand.includes(card));
  const touch = (cards: string[]) =>
    select((before) => {
      const kept = before.filter((card) => hand.includes(card) && !cards.includes(card));
      if (cards.every((card) => before.includes(card))) return kept;
      return kept.length === 0 ? runWithin(cards, legal) : [...kept, ...cards];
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
  return { selected, select, touch };
}

export function Board(props: Props) {
  const { view, players, bottom, controls, deadline } = props;
  const prompt = controls?.prompt;
  const { selected, select, touch } = useSelection(view.cards, prompt?.legal ?? []);
  const own = view.seats[bottom];
  const cards = own?.shown ?? (controls && view.cards.length > 0 ? view.cards : null);
  const clearOnTable = ({ target }: PointerEvent) => {
    if (!(target as Element).closest("button, .hand, .actions")) select([]);
  };

  return (
    <div class="board" data-phase={view.phase} onPointerDown={clearOnTable}>
      <Scenery />
      <Scoreboard {...props} />
      <div class="opponents">
        <Opponent {...props} seat={(bottom + 2) % 3} side="left" />
        <Opponent {...props} seat={(bottom + 1) % 3} side="right" />
      </div>
      <div class="own-front">
        {prompt ? (
          <Turn
            key={prompt.turn}
            view={view}
            controls={controls}
            legal={prompt.legal}
            deadline={deadline}
            selected={selected}
            onSelect={select}
          />
        ) : (
          <Front {...props} seat={bottom} />
        )}
      </div>
      {cards ? (
        <Hand
          cards={highFirst(cards)}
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
