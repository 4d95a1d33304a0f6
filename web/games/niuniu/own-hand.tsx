// The viewer's own cards with the buttons above them, up to the moment the hand is shown.
import { useState } from "preact/hooks";
import { Actions } from "../../board/actions";
import type { Controls } from "../../board/game";
import { rankOf } from "../../cards/card";
import { Card } from "../../cards/card-view";
import { cardName } from "../../cards/names";
import { percent, signed, t } from "../../text";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { Summons } from "../../ui/dialog";
import { useShortcuts } from "../../ui/hooks";
import { playSound } from "../../ui/sound";
import { ClassLabel } from "./hands";
import { Peel } from "./peel";
import { isNiu } from "./rankings";
import { moveName, text } from "./text";
import type { NiuniuView } from "./types";

const SLOTS = [0, 1, 2, 3, 4];
const FIFTH = 4;

const pointsOf = (card: string) => "A23456789".indexOf(rankOf(card)) + 1 || 10;

function Sum({ picked }: { picked: string[] }) {
  if (picked.length === 0) return <>{text.pickThree}</>;
  const total = picked.reduce((sum, card) => sum + pointsOf(card), 0);
  const terms = [0, 1, 2].map((i) => (picked[i] ? pointsOf(picked[i]) : "?"));
  const makesNiu = picked.length === 3 && total % 10 === 0;
  return (
    <b class={classes("sum", makesNiu && "good")}>
      {terms.join(" + ")} = {total} {makesNiu && text.makesNiu}
    </b>
  );
}

function Choices({ legal, act }: { legal: string[]; act(move: string): void }) {
  const isBlind = legal.includes("bid 1") && !legal.includes("bid 2");
  useShortcuts((key) => {
    const passes = key === "p" && legal.includes("pass");
    if (passes) act("pass");
    return passes;
  });
  const bets = legal.filter((move) => move.startsWith("bet ")).map((move) => move.slice(4));
  // Many or long bets have room only for their figures.
  const isTight = bets.length > 4 || bets.some((bet) => bet.length > 2);
  const label = (move: string, index: number) => {
    if (isTight) return bets[index];
    return isBlind && move !== "pass" ? text.bidOnce : moveName(move);
  };
  return (
    <Actions>
      {legal.map((move, index) => (
        <Button
          key={move}
          primary={move !== "pass"}
          class={classes(isTight && "tight")}
          aria-label={isTight ? moveName(move) : undefined}
          onClick={() => act(move)}
        >
          {label(move, index)}
        </Button>
      ))}
    </Actions>
  );
}

export function OwnHand({ view, controls }: { view: NiuniuView; controls: Controls }) {
  const [fifth, setFifth] = useState<"down" | "peeling" | "up">("down");
  const [picked, setPicked] = useState<string[]>([]);
  const [hinted, setHinted] = useState(false);
  const { cards, best, odds } = view;
  const { prompt } = controls;
  const showing = view.phase === "showing";

  const flip = () => {
    playSound("card");
    setFifth("up");
  };
  const touch = (slot: number) => {
    const card = cards[slot];
    if (!showing || !card) return;
    if (slot === FIFTH && fifth !== "up") return flip();
    playSound("select");
    const others = picked.filter((other) => other !== card);
    setPicked(others.length < picked.length ? others : [...others, card].slice(-3));
  };
  const hint = () => {
    flip();
    setHinted(true);
    setPicked(best && isNiu(best.class) ? best.cards.slice(0, 3) : []);
  };
  useShortcuts((key) => {
    if (key === "h" && showing) hint();
    else if (/^[1-5]$/.test(key)) touch(Number(key) - 1);
    else return false;
    return true;
  });

  return (
    <>
      {prompt && !showing && <Choices key={prompt.turn} legal={prompt.legal} act={controls.act} />}
      {prompt && showing && (
        <Actions>
          {fifth !== "up" && <Button onClick={() => setFifth("peeling")}>{text.peel}</Button>}
          <Button onClick={hint}>{t.table.hint}</Button>
          <Button primary onClick={() => controls.act("show")}>
            {text.show}
          </Button>
        </Actions>
      )}
      <p class="own-note" role="status">
        {odds && text.odds(percent(odds.win), signed(Number(odds.points.toFixed(2))))}
        {showing && !(hinted && picked.length === 0) && <Sum picked={picked} />}
        {showing && hinted && best && <ClassLabel hand={best} />}
      </p>
      <div class="own-five" role="toolbar" data-repeats aria-label={t.cards.yourHand}>
        {SLOTS.map((slot) => {
          const dealt = cards[slot];
          const face = dealt && (slot !== FIFTH || fifth === "up") ? dealt : null;
          if (!dealt && cards.length > 0) return <span key={slot} class="card-slot" />;
          return (
            <button
              type="button"
              key={slot}
              aria-label={cardName(face)}
              aria-pressed={picked.includes(face ?? "")}
              aria-disabled={!showing}
              onClick={() => touch(slot)}
            >
              <Card key={face} card={face} order={cards.length > FIFTH ? 0 : slot} />
            </button>
          );
        })}
      </div>
      {fifth === "peeling" && cards[FIFTH] && (
        // Peeling is the turn itself, so nothing calls the player away from it.
        <Summons.Provider value={null}>
          <Peel card={cards[FIFTH]} onDone={flip} />
        </Summons.Provider>
      )}
    </>
  );
}
