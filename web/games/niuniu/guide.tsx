import { Chapter, Example } from "../../board/guide";
import { guide } from "./guide-text";
import { className } from "./text";

const NIUS = {
  no_niu: "KS QH 9D 4C 2S",
  niu3: "KD 6S 4H + 8C 5D",
  niu8: "7H 2S AD + QC 8H",
  niuniu: "KS QH JD + 6S 4C",
};

const SPECIALS = {
  straight: "9H 8S 7D 6C 5H",
  five_faces: "KS KH QD JC JH",
  flush: "KH 9H 7H 4H 2H",
  full_house: "8S 8H 8D 3C 3H",
  bomb: "9S 9H 9C 9D 3S",
  five_small: "3S 2D 2C AH AS",
  straight_flush: "7S 6S 5S 4S 3S",
};

export function Guide() {
  const examples = (hands: Record<string, string>) =>
    Object.entries(hands).map(([name, cards]) => (
      <Example key={name} cards={cards} name={className(name)} note={guide.notes[name]} />
    ));
  return (
    <div class="guide">
      <Chapter text={guide.aim}>{examples(NIUS)}</Chapter>
      <Chapter text={guide.flow} />
      <Chapter text={guide.specials}>{examples(SPECIALS)}</Chapter>
      <Chapter text={guide.ties} />
      <Chapter text={guide.score} />
    </div>
  );
}
