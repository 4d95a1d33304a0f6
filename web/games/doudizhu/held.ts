// Two decks repeat names, so a card in the hand is known by a tag: its name, or `5S#2` for its twin.

export const nameOf = (tag: string) => tag.split("#")[0] as string;

/**
 * The tags of a hand that now has `names`, and had the tags `before`. A card keeps its tag for as
 * long as it is held. Of twins, the one that has gone is the one that was `raised`.
 */
export function tagged(names: string[], before: string[] = [], raised: string[] = []): string[] {
  const likelyKept = [...before].sort((a, b) => +raised.includes(a) - +raised.includes(b));
  return [...new Set(names)].flatMap((name) => {
    const count = names.filter((other) => other === name).length;
    const known = likelyKept.filter((tag) => nameOf(tag) === name);
    const fresh = Array.from({ length: count }, (_, i) => (i ? `${name}#${i + 1}` : name));
    return [...new Set([...known, ...fresh])].slice(0, count).sort();
  });
}
