// Reading and matching plays. What is legal comes from the server: there are no rules here.
import { rankOf } from "../../cards/card";

export const RANKS = "3456789TJQKA2BR";
const SHORTEST_RUN = 5;

const height = (card: string) => RANKS.indexOf(rankOf(card));

export const isPlay = (move: string) => move.startsWith("play ");

/** The cards of `play 3S 3H`, or the bare ranks of `play 33`, whatever they count as. */
export function cardsOf(move: string): string[] {
  const words = move
    .replace(/ as .*/, "")
    .split(" ")
    .slice(1);
  return words.flatMap((word) => (/^.[SHCD]$/.test(word) ? word : [...word]));
}

/** `cards`, less one for each of `taken`. */
export function without(cards: string[], taken: string[]): string[] {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export const isWild = (card: string, wild: string[] = []) => wild.includes(rankOf(card));

/** A hand as it is held: wild cards first, then from high to low. */
export function highFirst(cards: string[], wild: string[] = []): string[] {
  const place = (card: string) => height(card) + (isWild(card, wild) ? RANKS.length : 0);
  return [...cards].reverse().sort((a, b) => place(b) - place(a));
}

/** For a `CardRow` of cards that are not in play. */
export function asHeld(cards: string[], wild: string[] = []) {
  const sorted = highFirst(cards, wild);
  return { cards: sorted, wild: sorted.map((card) => isWild(card, wild)) };
}

/** For a `CardRow` of a play: each wild card has the rank that it counts as. */
export function asLaid(move: string, wild: string[] = []) {
  const all = cardsOf(move);
  const plain = all.filter((card) => !isWild(card, wild));
  const counted = [...(move.split(" as ")[1] ?? all.map(rankOf))];
  const standIns = without(counted, plain.map(rankOf)).map((rank) => `${rank}*`);
  const cards = arranged([...plain, ...standIns]);
  return { cards, wild: cards.map((card) => standIns.includes(card)) };
}

/** The move that plays exactly these cards as `reading` has it. */
export const playAs = (cards: string[], reading: string) =>
  `play ${cards.join(" ")}${/ as .*/.exec(reading)?.[0] ?? ""}`;

/** How `legal` would name a play of these cards. */
export function legalName(cards: string[]): string {
  const ranks = [...cards].sort((a, b) => height(a) - height(b)).map(rankOf);
  return `play ${ranks.join("")}`;
}

/** The body before its kickers, and high before low. */
export function arranged(cards: string[]): string[] {
  const count = (card: string) => cards.filter((other) => height(other) === height(card)).length;
  return [...cards].sort((a, b) => count(b) - count(a) || height(b) - height(a));
}

/** Cards from `hand` with the ranks of `move`; null if it does not hold them. */
export function pickFor(move: string, hand: string[]): string[] | null {
  const picked: string[] = [];
  for (const rank of cardsOf(move).map(rankOf)) {
    const card = hand.find((one) => rankOf(one) === rank && !picked.includes(one));
    if (!card) return null;
    picked.push(card);
  }
  return picked;
}

/** A sweep over 3 4 4 5 6 7 means the straight: the largest legal run with every rank swept. */
export function runWithin(swept: string[], legal: string[]): string[] {
  if (legal.includes(legalName(swept))) return swept;
  const ranksIn = (cards: string[]) => new Set(cards.map(rankOf)).size;
  const runs = legal
    .filter(isPlay)
    .map((move) => pickFor(move, swept) ?? [])
    .filter((cards) => cards.length >= SHORTEST_RUN && ranksIn(cards) === ranksIn(swept));
  return runs.sort((a, b) => b.length - a.length)[0] ?? swept;
}
