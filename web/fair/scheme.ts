// fairdeal-v1, as docs/reliability.md defines it. The hashes come from a library because a page
// on plain HTTP has no crypto.subtle.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const SCHEME = "fairdeal-v1";

/** Stands for both the seed and the commitment of a seat that gave none. */
export const NO_SEED = "00".repeat(32);

/** What every hash of one deal is bound to. */
export interface DealTerms {
  tableId: string;
  number: number;
  deckSize: number;
  seats: number;
  rules: string;
}

const bytes = (...values: number[]) => Uint8Array.from(values);
const u32 = (value: number) => bytes(value >>> 24, value >>> 16, value >>> 8, value);
const hash = (...parts: Uint8Array[]) => bytesToHex(sha256(concatBytes(...parts)));

function exactly(length: number, hex: string): Uint8Array {
  if (hex.length !== 2 * length) throw new RangeError(`expected ${length} bytes of hex`);
  return hexToBytes(hex);
}

const digest = (hex: string) => exactly(32, hex);

function context(terms: DealTerms): Uint8Array {
  return concatBytes(
    utf8ToBytes(`${SCHEME}\0`),
    exactly(16, terms.tableId),
    u32(terms.number),
    bytes(terms.deckSize, terms.seats),
    sha256(utf8ToBytes(terms.rules)),
  );
}

export const drawSeed = () => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));

export const serverCommitment = (terms: DealTerms, seed: string) =>
  hash(bytes(1), context(terms), digest(seed));

export const seatCommitment = (terms: DealTerms, index: number, seed: string | null) =>
  seed === null ? NO_SEED : hash(bytes(2), context(terms), bytes(index), digest(seed));

export const lockOf = (terms: DealTerms, serverCommit: string, commits: string[]) =>
  hash(bytes(3), context(terms), digest(serverCommit), ...commits.map(digest));

export function shuffleKey(serverSeed: string, lock: string, seeds: (string | null)[]): Uint8Array {
  const seedBytes = seeds.map((seed) => digest(seed ?? NO_SEED));
  return hmac(sha256, digest(serverSeed), concatBytes(bytes(4), digest(lock), ...seedBytes));
}

function* stream(key: Uint8Array, label: string): Generator<number, never> {
  for (let block = 0; ; block++) {
    yield* hmac(sha256, key, concatBytes(utf8ToBytes(`${label}\0`), u32(block)));
  }
}

function below(source: Generator<number, never>, bound: number): number {
  for (;;) {
    const byte = source.next().value;
    if (byte < 256 - (256 % bound)) return byte % bound;
  }
}

const RANKS = "A23456789TJQK";
const WILD_RANKS = "3456789TJQKA2";
const ONE_DECK = Array.from({ length: 54 }, (_, card) => card);

/** The card numbers before the shuffle, by the deck's size. */
const DECKS: Record<number, number[] | undefined> = {
  46: ONE_DECK.filter((card) => !/^[34]/.test(cardAt(card))),
  52: ONE_DECK.slice(0, 52),
  54: ONE_DECK,
  108: [...ONE_DECK, ...ONE_DECK],
};

export const isDeckSize = (size: number) => DECKS[size] !== undefined;

function swap(deck: number[], i: number, j: number) {
  [deck[i], deck[j]] = [deck[j] as number, deck[i] as number];
}

export function shuffledDeck(key: Uint8Array, size: number): number[] {
  const deck = [...(DECKS[size] ?? [])];
  const source = stream(key, "deck");
  for (let i = 0; i < size - 1; i++) swap(deck, i, i + below(source, size - i));
  return deck;
}

/** The light shuffle, which follows the full one: ranks are gathered, stirred a little, and cut. */
export function lightened(key: Uint8Array, shuffled: number[]): number[] {
  const rankAt = (card: number) => cardAt(card).charAt(0);
  const ranks = [...new Set(shuffled.map(rankAt))];
  const deck = ranks.flatMap((rank) => shuffled.filter((card) => rankAt(card) === rank));
  const source = stream(key, "light");
  const place = () => below(source, deck.length);
  for (let swaps = deck.length >> 2; swaps > 0; swaps--) swap(deck, place(), place());
  const cut = place();
  return [...deck.slice(cut), ...deck.slice(0, cut)];
}

/** Both ranks, in the order drawn. A table uses as many as its rules say. */
export function wildRanks(key: Uint8Array): string[] {
  const source = stream(key, "wild");
  const left = [...WILD_RANKS];
  const draw = () => left.splice(below(source, left.length), 1);
  return [...draw(), ...draw()];
}

export function cardAt(deckCard: number): string {
  if (deckCard >= 52) return deckCard === 52 ? "B" : "R";
  return RANKS.charAt(deckCard >> 2) + "DCHS".charAt(deckCard & 3);
}
