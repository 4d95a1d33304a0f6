import { Chapter, Example } from "../../board/guide";
import { guide } from "./guide-text";
import { text } from "./text";

const EXAMPLES = {
  single: "KH",
  pair: "8S 8D",
  trio: "QS QH QC",
  trio_single: "7S 7H 7D 3C",
  trio_pair: "9S 9H 9C 4D 4S",
  straight: "7H 6S 5D 4C 3H",
  pair_straight: "TS TH 9C 9D 8S 8H",
  plane: "6S 6H 6C 5S 5H 5D",
  plane_singles: "JS JH JC TS TH TD 6C 3D",
  four_singles: "5S 5H 5C 5D 9H 3S",
  four_pairs: "8S 8H 8C 8D 6S 6H 4C 4D",
  bomb: "AS AH AC AD",
  rocket: "R B",
};

export function Guide() {
  return (
    <div class="guide">
      <Chapter text={guide.aim}>
        <Example
          cards="R B 2S AH KC QD JS TH 9C 8D 7S 6H 5C 4D 3S"
          name={guide.order}
          note={guide.orderNote}
        />
      </Chapter>
      <Chapter text={guide.bidding} />
      <Chapter text={guide.plays}>
        {Object.entries(EXAMPLES).map(([kind, cards]) => (
          <Example
            key={kind}
            cards={cards}
            name={text.kinds[kind] ?? ""}
            note={guide.notes[kind]}
          />
        ))}
      </Chapter>
      <Chapter text={guide.score} />
      <Chapter text={guide.controls} />
    </div>
  );
}
