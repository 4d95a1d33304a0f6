// Checks a finished hand's record against what this device saw before and during the hand.
import type { HandRecord, RecordedDeal } from "../platform/api/types";
import {
  cardAt,
  isDeckSize,
  lightened,
  lockOf,
  NO_SEED,
  SCHEME,
  seatCommitment,
  serverCommitment,
  shuffledDeck,
  shuffleKey,
  wildRanks,
} from "./scheme";

/**
 * A card that was shown, the first and last position in the deck that it can have had, and for a
 * name that two decks repeat, how many were seen there at once. Or a wild rank, and its turn in the draw.
 */
export type Sighting =
  | [card: string, first: number, last: number, copies?: number]
  | [rank: string, drawn: "wild", order: number];

export interface Evidence {
  /** The lock over the commitments that were announced before the deal; null if we missed it. */
  lock: string | null;
  /** Whether our own seed is under that lock. */
  seeded: boolean;
  sightings: Sighting[];
  scores: number[] | null;
}

export type Fault = "malformed" | "commitments" | "lock" | "cards" | "scores";

export type Verdict =
  { kind: "verified" | "unseeded" | "consistent" } | { kind: "failed"; fault: Fault };

export const sighted = (cards: string[], first: number, count: number): Sighting[] =>
  [...new Set(cards)].map((card) => {
    const copies = cards.filter((other) => other === card).length;
    const last = first + count - 1;
    return copies > 1 ? [card, first, last, copies] : [card, first, last];
  });

export const sightedWild = (ranks: string[]): Sighting[] =>
  ranks.map((rank, order) => [rank, "wild", order]);

/** The rules text is compact JSON, and is what everyone committed to. */
const isLight = (rulesText: string) => rulesText.includes('"shuffle":"light"');

function commitmentsHold(deal: RecordedDeal): boolean {
  const terms = { ...deal, seats: deal.playerSeeds.length };
  const commits = deal.playerSeeds.map((seed, index) => seatCommitment(terms, index, seed));
  return (
    serverCommitment(terms, deal.serverSeed) === deal.serverCommit &&
    commits.join() === deal.commits.map((commit) => commit ?? NO_SEED).join() &&
    lockOf(terms, deal.serverCommit, commits) === deal.lock
  );
}

function findFault({ deal, rules, scores }: HandRecord, evidence: Evidence): Fault | null {
  if (deal.scheme !== SCHEME || !isDeckSize(deal.deckSize)) return "malformed";
  if (isLight(deal.rules) !== isLight(JSON.stringify(rules ?? {}))) return "malformed";
  if (!commitmentsHold(deal)) return "commitments";
  if (evidence.lock !== null && evidence.lock !== deal.lock) return "lock";
  const key = shuffleKey(deal.serverSeed, deal.lock, deal.playerSeeds);
  const shuffled = shuffledDeck(key, deal.deckSize);
  const deck = (isLight(deal.rules) ? lightened(key, shuffled) : shuffled).map(cardAt);
  const wild = wildRanks(key);
  const inPlace = ([name, first, last, copies = 1]: Sighting) =>
    first === "wild"
      ? wild[last] === name
      : deck.slice(first, last + 1).filter((card) => card === name).length >= copies;
  if (!evidence.sightings.every(inPlace)) return "cards";
  if (evidence.scores && evidence.scores.join() !== scores.join()) return "scores";
  return null;
}

export function checkRecord(record: HandRecord, evidence: Evidence): Verdict {
  try {
    const fault = findFault(record, evidence);
    if (fault) return { kind: "failed", fault };
  } catch {
    return { kind: "failed", fault: "malformed" };
  }
  if (evidence.lock === null) return { kind: "consistent" };
  return { kind: evidence.seeded ? "verified" : "unseeded" };
}
