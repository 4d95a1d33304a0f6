// The cards in the hand at the bottom: one overlapping row, or up to three in portrait.
import { useRef, useState } from "preact/hooks";
import { type Room, useRoom } from "../../board/stage";
import { Card } from "../../cards/card-view";
import { cardName } from "../../cards/names";
import { t } from "../../text";
import { classes } from "../../ui/classes";
import { keepTouch } from "../../ui/gestures";
import { useShortcuts } from "../../ui/hooks";
import { playSound } from "../../ui/sound";
import { nameOf } from "./held";
import { isWild } from "./plays";

/** In portrait, the most cards that lie in one row, and in two. */
const PORTRAIT_ROWS = [10, 22];
const ONE_DECK_MOST = 20;
/** In card widths. The pitch leaves the suits of an upper row clear of a raised card. */
const HEIGHT = 1.4;
const ROW_PITCH = { oneDeck: 1.12, twoDecks: 0.98 };
const WIDEST_STEP = 0.52;
/** What a card's corner takes. */
const NARROWEST_STEP = 0.37;

/** Sizes in em, with each card's offset from the middle and from the bottom. */
function layOut(count: number, most: number, room: Room) {
  const width = room.width - 1.2;
  const isLarge = most > ONE_DECK_MOST;
  // By the most that a hand can hold, so that its cards keep their size as it is played.
  const card = room.portrait
    ? Math.min(room.width / (isLarge ? 5.9 : 5.2), isLarge ? 5.2 : 6.2)
    : Math.min(room.height / (isLarge ? 6.4 : 4.8), 6.2, width / (1 + NARROWEST_STEP * (most - 1)));
  const pitch = card * ROW_PITCH[isLarge ? "twoDecks" : "oneDeck"];
  const rows = 1 + (room.portrait ? PORTRAIT_ROWS.filter((limit) => count > limit).length : 0);
  const longest = Math.ceil(count / rows);
  const step = Math.min(card * WIDEST_STEP, (width - card) / Math.max(longest - 1, 1));
  const start = -(card + step * (longest - 1)) / 2;
  // The top row is the short one.
  const top = count - longest * (rows - 1);
  const place = (i: number) => {
    const row = i < top ? 0 : 1 + Math.floor((i - top) / longest);
    const column = i < top ? i : (i - top) % longest;
    return { x: start + step * column, y: pitch * (rows - 1 - row) };
  };
  return { card, place, height: card * HEIGHT + pitch * (rows - 1) };
}

function indexAt({ clientX, clientY }: PointerEvent): number | null {
  const element = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".held");
  return element ? Number(element.dataset.index) : null;
}

interface Props {
  /** By their tags, from left to right. */
  cards: string[];
  /** The most that a hand can hold at this table. */
  most: number;
  wild?: string[];
  selected: string[];
  /** Gets the one card that was tapped, or all that were swept. Absent if the hand is not ours. */
  onTouch?(cards: string[]): void;
}

export function Hand({ cards, most, wild, selected, onTouch }: Props) {
  const { card: width, place, height } = layOut(cards.length, most, useRoom());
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
          data-card={nameOf(card)}
          data-index={i}
          tabIndex={i === Math.min(tabStop, cards.length - 1) ? 0 : -1}
          aria-label={cardName(nameOf(card), isWild(card, wild))}
          aria-pressed={selected.includes(card)}
          aria-disabled={!onTouch}
          onFocus={() => setTabStop(i)}
          onClick={(event) => click(event, card)}
        >
          <Card card={nameOf(card)} wild={isWild(card, wild)} order={i} />
        </button>
      ))}
    </div>
  );
}
