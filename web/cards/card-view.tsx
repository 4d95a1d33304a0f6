import type { CSSProperties } from "preact";
import { t } from "../text";
import { classes } from "../ui/classes";
import { CardFace } from "./art";
import { suitOf } from "./card";
import { cardName } from "./names";

function colourOf(card: string | null): string {
  if (card === null) return "back";
  if (card === "R") return "sun";
  if (card === "B") return "moon";
  return "HD".includes(suitOf(card)) ? "red" : "black";
}

interface CardProps {
  card: string | null;
  wild?: boolean;
  order?: number;
}

/** A card as wide as the CSS variable `--card`; null is face down. `order` staggers its motion. */
export function Card({ card, wild = false, order = 0 }: CardProps) {
  const jokerTitle = card === "R" ? t.cards.bigJokerTitle : t.cards.smallJokerTitle;
  return (
    <span class={`card ${wild ? "wild" : colourOf(card)}`} style={{ "--order": order }}>
      {card !== null && <CardFace card={card} wild={wild} jokerTitle={jokerTitle} />}
    </span>
  );
}

interface RowProps {
  cards: (string | null)[];
  /** For each card, whether it is wild. */
  wild?: boolean[];
  class?: string;
}

/** Overlapping cards, to be read as one picture. They wrap when the room runs out. */
export function CardRow({
  cards,
  wild = [],
  class: extra,
  style,
}: RowProps & { style?: CSSProperties }) {
  // Two decks repeat names, and so may what wild cards count as.
  const keyAt = (i: number) =>
    `${cards[i]} ${cards.slice(0, i).filter((card) => card === cards[i]).length}`;
  return (
    <span
      class={classes("card-row", extra)}
      style={style}
      role="img"
      aria-label={cards.map((card, i) => cardName(card, wild[i])).join(", ")}
    >
      {cards.map((card, i) => (
        <Card key={keyAt(i)} card={card} wild={wild[i]} order={i} />
      ))}
    </span>
  );
}

/** A decoration. */
export function Fan({ cards }: RowProps) {
  return (
    <span class="fan" aria-hidden="true">
      {cards.map((card, i) => (
        <Card key={card ?? i} card={card} order={i - (cards.length - 1) / 2} />
      ))}
    </span>
  );
}
