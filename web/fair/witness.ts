// Our part in each shuffle at one table, and the evidence to check the hand with afterwards.
// Everything is saved before the server hears of it, so that a reload loses nothing.
import type { CommitStep, GameView, RevealStep } from "../platform/api/types";
import type { Store } from "../platform/storage";
import type { Evidence, Sighting } from "./check";
import { drawSeed, lockOf, seatCommitment } from "./scheme";

const HANDS_KEPT = 300;

interface Shuffle {
  step: CommitStep;
  seed: string | null;
  /** Set once, when the commitments are announced. */
  lock: string | null;
  seeded: boolean;
}

export const loadEvidence = (store: Store, handId: string) =>
  store.load<Evidence>(`evidence:${handId}`);

function makeRoomFor(store: Store, handId: string) {
  const ids = [...(store.load<string[]>("evidence") ?? []), handId];
  for (const old of ids.slice(0, -HANDS_KEPT)) store.save(`evidence:${old}`, null);
  store.save("evidence", ids.slice(-HANDS_KEPT));
}

export class Witness {
  private shuffle: Shuffle | null;

  constructor(
    private readonly store: Store,
    private readonly tableCode: string,
  ) {
    const saved = store.load<{ tableCode: string; shuffle: Shuffle }>("shuffle");
    this.shuffle = saved?.tableCode === tableCode ? saved.shuffle : null;
  }

  /** Returns the commitment to send, if one is wanted from us. */
  commit(step: CommitStep): string | null {
    // Always a new seed: one that was revealed before would let the server choose the deck.
    const seed = step.index === null ? null : drawSeed();
    this.keep({ step, seed, lock: null, seeded: false });
    return step.index === null ? null : seatCommitment(step, step.index, seed);
  }

  /** Returns the seed to send, if our commitment is in the list. */
  reveal({ number, commits }: RevealStep): string | null {
    if (this.shuffle?.step.number !== number) return null;
    const { step, seed } = this.shuffle;
    if (commits.length !== step.seats) return null;
    const lock = lockOf(step, step.serverCommit, commits);
    // A second, different list could have been made by someone who knows our seed.
    if (this.shuffle.lock !== null && this.shuffle.lock !== lock) return null;
    const seeded =
      step.index !== null && commits[step.index] === seatCommitment(step, step.index, seed);
    this.keep({ step, seed, lock, seeded });
    return seeded ? seed : null;
  }

  /** Adds a view to the evidence on its hand. */
  observe(view: GameView, sightings: Sighting[]): Evidence {
    const kept = loadEvidence(this.store, view.id);
    if (!kept) makeRoomFor(this.store, view.id);
    const shuffle = this.shuffle?.step.number === view.number ? this.shuffle : null;
    // Another tab of the same player may be the one whose seed was taken. A lock that turns up
    // after the first cards, though, proves nothing.
    const lock = kept ? kept.lock : (shuffle?.lock ?? null);
    const all = [...(kept?.sightings ?? []), ...sightings];
    const evidence = {
      lock,
      seeded: !!kept?.seeded || (!!shuffle?.seeded && shuffle.lock === lock),
      sightings: [...new Map(all.map((sighting) => [sighting.join(), sighting])).values()],
      scores: kept?.scores ?? view.result?.scores ?? null,
    };
    this.store.save(`evidence:${view.id}`, evidence);
    return evidence;
  }

  private keep(shuffle: Shuffle) {
    this.shuffle = shuffle;
    this.store.save("shuffle", { tableCode: this.tableCode, shuffle });
  }
}
