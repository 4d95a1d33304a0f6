import { Chapter, Example } from "../../board/guide";
import { traitsOf, type Variant } from "./forms";
import { guide, variantGuide } from "./guide-text";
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

const { trio_single, plane_singles, four_singles, four_pairs, bomb, rocket, ...PLAIN } = EXAMPLES;

const EXAMPLES_OF: Partial<Record<Variant, Record<string, string>>> = {
  for2: {
    ...EXAMPLES,
    trio_single: "7S 7H 7D 5C",
    trio_pair: "9S 9H 9C 6D 6S",
    straight: "9H 8S 7D 6C 5H",
    plane_singles: "JS JH JC TS TH TD 6C 5D",
    four_singles: "5S 5H 5C 5D 9H 7S",
    four_pairs: "8S 8H 8C 8D 6S 6H 5C 5D",
  },
  for4: {
    ...PLAIN,
    plane_pairs: "JS JH JC TS TH TD 6C 6D 3D 3S",
    bomb: "9S 9S 9H 9C 9D + AS AH AC AD",
    rocket: "R R B B",
  },
};

/** From weak to strong, with sixes wild. */
const WILD_EXAMPLES = {
  straight: "QH JS T* 9C 8H",
  soft_bomb: "KS KH KC K*",
  bomb: "5S 5H 5C 5D",
  wild_bomb: "6* 6* 6* 6*",
};

const ORDER = "R B 2S AH KC QD JS TH 9C 8D 7S 6H 5C";

const examplesOf = (examples: Record<string, string>, notes: Record<string, string>) =>
  Object.entries(examples).map(([kind, cards]) => (
    <Example key={kind} cards={cards} name={text.kinds[kind] ?? ""} note={notes[kind]} />
  ));

export function Guide({ form }: { form: string }) {
  const { variant, light } = traitsOf(form);
  const words = { ...guide, ...variantGuide[variant] };
  return (
    <div class="guide">
      <Chapter text={words.aim}>
        <Example
          cards={variant === "for2" ? ORDER : `${ORDER} 4D 3S`}
          name={words.order}
          note={words.orderNote}
        />
      </Chapter>
      {words.wild && (
        <Chapter text={words.wild}>{examplesOf(WILD_EXAMPLES, words.wildNotes)}</Chapter>
      )}
      {light && <Chapter text={words.light} />}
      <Chapter text={words.bidding} />
      <Chapter text={words.plays}>
        {examplesOf(EXAMPLES_OF[variant] ?? EXAMPLES, words.notes)}
      </Chapter>
      <Chapter text={words.score} />
      <Chapter text={words.controls} />
    </div>
  );
}
