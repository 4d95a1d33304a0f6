// Checks a finished hand's record against what this device saw before and during the hand.
import type { HandRecord, RecordedDeal } from "../platform/api/types";
import {
  cardAt,
  lockOf,
  NO_SEED,
  SCHEME,
  seatCommitment,
  serverCommitment,
  shuffledDeck,
  shuffleKey,
} from "./scheme";

/** A card that was shown, and the first and last position in the deck that it can have had. */
export type Sighting = [card: string, first: number, last: number];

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
  cards.map((card) => [card, first, first + count - 1]);

function commitmentsHold(deal: RecordedDeal): boolean {
  const terms = { ...deal, seats: deal.playerSeeds.length };
  const commits = deal.playerSeeds.map((seed, index) => seatCommitment(terms, index, seed));
  return (
    serverCommitment(terms, deal.serverSeed) === deal.serverCommit &&
    commits.join() === deal.commits.map((commit) => commit ?? NO_SEED).join() &&
    lockOf(terms, deal.serverCommit, commits) === deal.lock
  );
}

function findFault({ deal, scores }: HandRecord, evidence: Evidence): Fault | null {
  if (deal.scheme !== SCHEME || ![52, 54].includes(deal.deckSize)) return "malformed";
  if (!commitmentsHold(deal)) return "commitments";
  if (evidence.lock !== null && evidence.lock !== deal.lock) return "lock";
  const key = shuffleKey(deal.serverSeed, deal.lock, deal.playerSeeds);
  const deck = shuffledDeck(key, deal.deckSize).map(cardAt);
  const inPlace = ([card, first, last]: Sighting) => deck.slice(first, last + 1).includes(card);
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
