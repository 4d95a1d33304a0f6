// Tells a player what happens when they are not looking: by sound, the tab's title, or speech.
import { useEffect } from "preact/hooks";
import type { Person } from "../../platform/api/types";
import { signed, t } from "../../text";
import { playSound } from "../../ui/sound";
import { announce } from "../../ui/toasts";
import { ownSeat } from "./seats";
import type { TableProps } from "./table-props";

const BLINK_MS = 1000;

function blinkTitleWhileHidden(text: string): () => void {
  const plain = document.title;
  const blink = () => {
    document.title = document.hidden && document.title !== `● ${text}` ? `● ${text}` : plain;
  };
  blink();
  const timer = setInterval(blink, BLINK_MS);
  return () => {
    clearInterval(timer);
    document.title = plain;
  };
}

export function useCues({ session, table, game }: TableProps) {
  const { view, dealt = [] } = session.hand.value ?? {};
  const names = session.names.value;
  const nameOf = (seat: number) => names.of(dealt[seat] as Person);
  const turn = ownSeat(table)?.autoPlay ? undefined : session.prompt.value?.turn;
  const said = session.chat.lines.value.slice(-1)[0];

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
    return blinkTitleWhileHidden(t.table.yourTurn);
  }, [turn]);

  useEffect(() => {
    if (said) announce(`${names.of(said)}: ${said.text}`);
  }, [said]);
}
