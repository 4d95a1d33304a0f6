// Tells a player what happens when they are not looking: by sound, a buzz, the tab's title or a
// screen reader. It also keeps the screen on.
import { useEffect } from "preact/hooks";
import type { Person } from "../../platform/api/types";
import { soundOn } from "../../platform/settings";
import { keepAwake } from "../../platform/wake-lock";
import { signed, t } from "../../text";
import { playSound } from "../../ui/sound";
import { hush } from "../../ui/speech";
import { announce } from "../../ui/toasts";
import { ownSeat } from "./seats";
import type { TableProps } from "./table-props";

const BLINK_MS = 1000;
const BUZZ_MS = 80;

function blinkTitleWhileHidden(text: string): () => void {
  const plain = document.title;
  // A hidden tab's timers may run once a minute, so both of its titles say it.
  const blink = () => {
    const mark = document.title.startsWith("●") ? "○" : "●";
    document.title = document.hidden ? `${mark} ${text}` : plain;
  };
  document.addEventListener("visibilitychange", blink);
  blink();
  const timer = setInterval(blink, BLINK_MS);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", blink);
    document.title = plain;
  };
}

function vibrate() {
  // Before the first tap, browsers refuse, and complain in the console.
  const mayVibrate = navigator.userActivation?.hasBeenActive ?? true;
  if (soundOn.peek() && mayVibrate && "vibrate" in navigator) navigator.vibrate(BUZZ_MS);
}

export function useCues({ session, table, game }: TableProps) {
  const { view, dealt = [] } = session.hand.value ?? {};
  const names = session.names.value;
  const nameOf = (seat: number) => names.of(dealt[seat] as Person);
  const turn = ownSeat(table)?.autoPlay ? undefined : session.prompt.value?.turn;
  const said = session.chat.lines.value.slice(-1)[0];

  // A match that waits for someone may do so for days.
  const isUnderWay = table.state === "playing" && table.waitingFor === null;
  useEffect(() => (isUnderWay ? keepAwake() : undefined), [isUnderWay]);
  useEffect(() => hush, []);

  useEffect(() => {
    if (!view) return;
    if (view.seq === 0) playSound("deal");
    if (view.last) {
      const { seat, move } = view.last;
      announce(`${nameOf(seat)}: ${move ? game.describeMove(move, view) : t.table.decided}`);
    }
    const scores = view.result?.scores ?? [];
    const changes = scores.flatMap((score, seat) =>
      score ? `${nameOf(seat)} ${signed(score)}` : [],
    );
    if (changes.length > 0) announce(changes.join(", "));
  }, [view?.id, view?.seq]);

  useEffect(() => {
    if (turn === undefined) return;
    announce(t.table.yourTurn);
    playSound(document.hidden ? "alarm" : "turn");
    vibrate();
    return blinkTitleWhileHidden(t.table.yourTurn);
  }, [turn]);

  useEffect(() => {
    if (said) announce(`${names.of(said)}: ${said.text}`);
  }, [said]);
}
