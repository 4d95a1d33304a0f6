// The board holds two things back for a moment: whom the lot picked, and the hands at the end.
// Neither delays a button, and both give way at once when the hand moves on.
import { useEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../../platform/settings";
import { useTimeout } from "../../ui/hooks";
import { playSound } from "../../ui/sound";
import { say } from "../../ui/speech";
import { handCall } from "./calls";
import { tierOf } from "./rankings";
import type { NiuniuView } from "./types";

const HOPS = 10;
const OPEN_MS = 450;
const HURRIED_OPEN_MS = 250;
const BANKER_OPEN_MS = 800;
const POINTS_MS = 1800;

export const endingMs = (view: NiuniuView) =>
  view.seats.filter(Boolean).length * HURRIED_OPEN_MS + BANKER_OPEN_MS + POINTS_MS;

/** The seat on which the light stands while it hops among the candidates; null once it has landed. */
export function useLot(view: NiuniuView, instant: boolean): number | null {
  const { banker, candidates, phase } = view;
  // A lot that was drawn before the board came up, as after a reload, is no news.
  const [hop, setHop] = useState(banker !== null && view.seq > 0 ? HOPS : 0);
  const drawn = banker !== null && candidates.length > 1 && phase === "betting";
  const hopping = drawn && hop < HOPS && !instant && !reducedMotion();
  const next = () => {
    playSound(hop + 1 === HOPS ? "bid" : "tick");
    setHop(hop + 1);
  };
  useTimeout(next, hopping ? 70 + hop * hop * 2.5 : null, hop);
  if (!hopping) return null;
  const hopsLeft = HOPS - 1 - hop;
  const count = candidates.length;
  return candidates[(candidates.indexOf(banker) + hopsLeft * (count - 1)) % count] ?? null;
}

/** The seats whose hands lie open. They open one by one, and the banker's last of all. */
export function useReveal(view: NiuniuView, own: number | null, instant: boolean): number[] {
  const shown = view.seats.flatMap((seat, index) => (seat?.shown ? index : []));
  const players = shown.filter((seat) => seat !== view.banker);
  const due = view.result && view.banker !== null ? [...players, view.banker] : players;
  const [opened, setOpened] = useState(due);
  const next = due.find((seat) => !opened.includes(seat));
  const playerDelay = view.result ? HURRIED_OPEN_MS : OPEN_MS;
  const delay = next === view.banker ? BANKER_OPEN_MS : playerDelay;
  const open = () => next !== undefined && setOpened([...opened, next]);
  useTimeout(open, next === undefined || instant ? null : delay, opened);

  const latest = view.seats[opened[opened.length - 1] ?? -1]?.shown;
  const openAtFirst = useRef(opened);
  useEffect(() => {
    if (!latest || instant || opened === openAtFirst.current) return;
    playSound(tierOf(latest.class) === "top" ? "run" : "card");
    say(handCall(latest.class));
  }, [opened]);
  return instant ? shown : shown.filter((seat) => seat === own || opened.includes(seat));
}
