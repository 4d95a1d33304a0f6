// The parts of which each game builds its illustrated rules.
import type { ComponentChildren } from "preact";
import { CardRow } from "../cards/card-view";
import "./guide.css";

interface ChapterProps {
  /** A heading, then paragraphs. */
  text: string[];
  children?: ComponentChildren;
}

export function Chapter({ text: [title, ...paragraphs], children }: ChapterProps) {
  return (
    <section class="chapter">
      <h2 class="section-title">{title}</h2>
      {paragraphs.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {children && <div class="examples">{children}</div>}
    </section>
  );
}

interface ExampleProps {
  /** Cards with spaces between them; a `+` sets groups apart, and `7*` is a wild seven. */
  cards: string;
  name: string;
  note?: string;
}

export function Example({ cards, name, note }: ExampleProps) {
  return (
    <figure class={cards.length > 36 ? "example long" : "example"}>
      <div>
        {cards.split(" + ").map((group) => (
          <CardRow
            key={group}
            cards={group.split(" ")}
            wild={group.split(" ").map((card) => card.endsWith("*"))}
          />
        ))}
      </div>
      <figcaption>
        <b>{name}</b> <span class="help">{note}</span>
      </figcaption>
    </figure>
  );
}
