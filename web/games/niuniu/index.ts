import type { Game } from "../../board/game";
import { sighted } from "../../fair/check";
import { Board } from "./board";
import { describeRules, RulesForm } from "./rules-form";
import { endingMs } from "./suspense";
import { moveName, text } from "./text";
import type { NiuniuRules, NiuniuView } from "./types";

const HAND_SIZE = 5;

function sightings(view: NiuniuView, you: number | null) {
  const dealtIn = [...view.seats.entries()].filter(([, seat]) => seat !== null);
  return dealtIn.flatMap(([seat, state], dealIndex) => {
    const first = dealIndex * HAND_SIZE;
    const own = seat === you ? view.cards : [];
    return [
      ...own.flatMap((card, i) => sighted([card], first + i, 1)),
      ...sighted(state?.shown?.cards ?? [], first, HAND_SIZE),
    ];
  });
}

export const niuniu: Game<NiuniuView, NiuniuRules> = {
  id: "niuniu",
  text,
  mark: "牛",
  emblem: ["JC", "QD", "KH"],
  Board,
  RulesForm,
  playersNeeded: () => 2,
  endingMs,
  describeRules,
  describeMove: moveName,
  sightings,
};
