// The cards in the hand at the bottom: one overlapping row, or two in portrait.
import { useRef, useState } from "preact/hooks";
import { type Room, useRoom } from "../../board/stage";
import { Card } from "../../cards/card-view";
import { cardName } from "../../cards/names";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { keepTouch } from "../../ui/gestures";
import { useShortcuts } from "../../ui/hooks";
import { playSound } from "../../ui/sound";

const PORTRAIT_ROW = 10;
/** In card widths. The pitch leaves the suits of the upper row clear of a raised card. */
const HEIGHT = 1.4;
const ROW_PITCH = 1.12;
const WIDEST_STEP = 0.52;

/** Sizes in em, with each card's offset from the middle and from the bottom. */
function layOut(count: number, room: Room) {
  const card = room.portrait ? Math.min(room.width / 5.2, 6.2) : Math.min(room.height / 4.8, 6.2);
  const upper = room.portrait && count > PORTRAIT_ROW ? Math.floor(count / 2) : 0;
  const longest = count - upper;
  const step = Math.min(card * WIDEST_STEP, (room.width - 1.2 - card) / Math.max(longest - 1, 1));
  const start = -(card + step * (longest - 1)) / 2;
  const place = (i: number) =>
    i < upper
      ? { x: start + step * i, y: card * ROW_PITCH }
      : { x: start + step * (i - upper), y: 0 };
  return { card, place, height: card * (HEIGHT + (upper > 0 ? ROW_PITCH : 0)) };
}

function indexAt({ clientX, clientY }: PointerEvent): number | null {
  const element = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".held");
  return element ? Number(element.dataset.index) : null;
}

interface Props {
  /** From high to low. */
  cards: string[];
  selected: string[];
  /** Gets the one card that was tapped, or all that were swept. Absent if the hand is not ours. */
  onTouch?(cards: string[]): void;
}

export function Hand({ cards, selected, onTouch }: Props) {
  const { card: width, place, height } = layOut(cards.length, useRoom());
  const row = useRef<HTMLDivElement>(null);
  const sweep = useRef<[from: number, to: number] | null>(null);
  const sweptAt = useRef(Number.NEGATIVE_INFINITY);
  const [swept, setSwept] = useState<string[]>([]);
  const [tabStop, setTabStop] = useState(0);

  const under = (range: number[] | null) =>
    range ? cards.slice(Math.min(...range), Math.max(...range) + 1) : [];
  const setSweep = (range: [number, number] | null) => {
    sweep.current = range;
    setSwept(under(range));
    if (range) playSound("select");
  };
  const begin = (event: PointerEvent) => {
    const index = indexAt(event);
    if (!onTouch || index === null || event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    setSweep([index, index]);
  };
  const extend = (event: PointerEvent) => {
    const index = sweep.current && event.isPrimary ? indexAt(event) : null;
    if (sweep.current && index !== null && index !== sweep.current[1]) {
      setSweep([sweep.current[0], index]);
    }
  };
  const finish = (event: PointerEvent) => {
    if (!sweep.current || !event.isPrimary) return;
    onTouch?.(under(sweep.current));
    sweptAt.current = event.timeStamp;
    setSweep(null);
  };
  // Keyboards and screen readers click without a pointer. A tap's own click has been dealt with.
  const click = (event: MouseEvent, card: string) => {
    const followsTap = event.detail > 0 && event.timeStamp - sweptAt.current < 1000;
    if (!followsTap) onTouch?.([card]);
  };
  const moveFocus = (event: KeyboardEvent) => {
    const last = cards.length - 1;
    const from = Math.min(tabStop, last);
    const moves = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: last };
    const to = moves[event.key as keyof typeof moves];
    ((event.currentTarget as HTMLElement).children[to] as HTMLElement | undefined)?.focus();
  };
  // From anywhere else on the page, an arrow leads into the hand.
  useShortcuts((key, target) => {
    if (!onTouch || !/^arrow(left|right)$/.test(key) || row.current?.contains(target)) return false;
    row.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
    return true;
  });

  return (
    <div
      ref={row}
      class="hand"
      role="toolbar"
      data-repeats
      aria-label={t.cards.yourHand}
      style={{ "--card": `${width}em`, height: `${height}em` }}
      onPointerDown={begin}
      onPointerMove={extend}
      onPointerUp={finish}
      onPointerCancel={() => setSweep(null)}
      onTouchMove={keepTouch}
      onKeyDown={moveFocus}
    >
      {cards.map((card, i) => (
        <button
          type="button"
          key={card}
          class={classes(
            "held",
            swept.includes(card) && "swept",
            i < cards.length - 1 && "covered",
          )}
          style={{ transform: `translate(${place(i).x}em, ${-place(i).y}em)` }}
          data-card={card}
          data-index={i}
          tabIndex={i === Math.min(tabStop, cards.length - 1) ? 0 : -1}
          aria-label={cardName(card)}
          aria-pressed={selected.includes(card)}
          aria-disabled={!onTouch}
          onFocus={() => setTabStop(i)}
          onClick={(event) => click(event, card)}
        >
          <Card card={card} order={i} />
        </button>
      ))}
    </div>
  );
}
