import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkRecord, sighted, sightedWild } from "../../../web/fair/check";
import {
  cardAt,
  lightened,
  lockOf,
  NO_SEED,
  seatCommitment,
  serverCommitment,
  shuffledDeck,
  shuffleKey,
  wildRanks,
} from "../../../web/fair/scheme";
import { loadEvidence, Witness } from "../../../web/fair/witness";

globalThis.crypto ??= webcrypto; // Node 18 has no such global

const vectors = JSON.parse(readFileSync("tests/vectors/fair-deal.json", "utf8"));

const termsOf = (input) => ({ ...input, seats: input.playerSeeds.length });

const recordOf = ({ input, expect: { serverCommit, commits, lock } }) =>
  structuredClone({ deal: { ...input, serverCommit, commits, lock }, scores: [2, -1, -1] });

/** What a player saw who held the first five cards of the vector's deck. */
const evidenceOf = ({ expect }) => ({
  lock: expect.lock,
  seeded: true,
  sightings: sighted(expect.deck.slice(0, 5).map(cardAt), 0, 5),
  scores: [2, -1, -1],
});

/** A record that is consistent in itself, as a server that cheats would make it. */
function reseal(deal) {
  const terms = termsOf(deal);
  deal.serverCommit = serverCommitment(terms, deal.serverSeed);
  deal.commits = deal.playerSeeds.map((seed, i) => seatCommitment(terms, i, seed));
  deal.lock = lockOf(terms, deal.serverCommit, deal.commits);
}

const altered = (hex) => (hex[0] === "0" ? "1" : "0") + hex.slice(1);

test("every step of the scheme agrees with the vectors", () => {
  assert.equal(vectors.length, 10);
  for (const { input, expect } of vectors) {
    const deal = { ...input };
    reseal(deal);
    assert.deepEqual(
      [deal.serverCommit, deal.commits, deal.lock],
      [expect.serverCommit, expect.commits, expect.lock],
    );
    const key = shuffleKey(input.serverSeed, expect.lock, input.playerSeeds);
    assert.equal(Buffer.from(key).toString("hex"), expect.key);
    assert.deepEqual(shuffledDeck(key, input.deckSize), expect.deck);
  }
});

test("deck numbers become the cards of the API", () => {
  assert.deepEqual([0, 3, 6, 37, 51, 52, 53].map(cardAt), ["AD", "AS", "2H", "TC", "KS", "B", "R"]);
});

test("a true record is verified only for a player whose seed is in it", () => {
  for (const vector of vectors) {
    const kind = (seen) => checkRecord(recordOf(vector), { ...evidenceOf(vector), ...seen }).kind;
    assert.equal(kind({}), "verified");
    assert.equal(kind({ seeded: false }), "unseeded");
    assert.equal(kind({ lock: null, seeded: false }), "consistent");
  }
});

const CHANGES = {
  "the server's seed": (deal) => ({ serverSeed: altered(deal.serverSeed) }),
  "a player's seed": (deal) => ({ playerSeeds: ["5a".repeat(32), ...deal.playerSeeds.slice(1)] }),
  "the seats": (deal) => ({ playerSeeds: [...deal.playerSeeds, null] }),
  "the number": (deal) => ({ number: (deal.number + 1) % 2 ** 32 }),
  "the table": (deal) => ({ tableId: altered(deal.tableId) }),
  "the rules": (deal) => ({ rules: `${deal.rules} ` }),
  "the size of the deck": (deal) => ({ deckSize: deal.deckSize === 52 ? 54 : 52 }),
};

for (const [what, change] of Object.entries(CHANGES)) {
  test(`a change to ${what} is caught, even with every hash made to fit`, () => {
    for (const vector of vectors) {
      const record = recordOf(vector);
      Object.assign(record.deal, change(record.deal));
      assert.equal(checkRecord(record, evidenceOf(vector)).fault, "commitments");
      reseal(record.deal);
      assert.equal(checkRecord(record, evidenceOf(vector)).fault, "lock");
    }
  });
}

test("cards from elsewhere in the deck, and other scores, are caught", () => {
  for (const vector of vectors) {
    const fault = (seen) => checkRecord(recordOf(vector), { ...evidenceOf(vector), ...seen }).fault;
    assert.equal(fault({ sightings: sighted([cardAt(vector.expect.deck[5])], 0, 5) }), "cards");
    assert.equal(fault({ scores: [-2, 1, 1] }), "scores");
  }
});

test("a broken record fails the check and throws nothing", () => {
  const [vector] = vectors;
  const { deal } = recordOf(vector);
  const broken = [{ scheme: "x" }, { serverSeed: "zz" }, { playerSeeds: 3 }, { deckSize: 1e9 }];
  for (const record of [{}, ...broken.map((change) => ({ deal: { ...deal, ...change } }))]) {
    assert.deepEqual(checkRecord(record, evidenceOf(vector)), {
      kind: "failed",
      fault: "malformed",
    });
  }
});

const variantDeals = JSON.parse(readFileSync("tests/vectors/variant-deals.json", "utf8"));

/** The check of a variant's deal by someone who saw `sightings`. */
function faultIn({ input, shuffle }, sightings) {
  const deal = { ...input };
  reseal(deal);
  const evidence = { lock: deal.lock, seeded: true, sightings, scores: null };
  return checkRecord({ deal, rules: { shuffle }, scores: [] }, evidence).fault;
}

test("every deck, the light shuffle and the wild ranks agree with the vectors", () => {
  assert.equal(variantDeals.length, 12);
  for (const { input, shuffle, expect } of variantDeals) {
    const deal = { ...input };
    reseal(deal);
    const key = shuffleKey(deal.serverSeed, deal.lock, deal.playerSeeds);
    const deck = shuffledDeck(key, deal.deckSize);
    const dealt = shuffle === "light" ? lightened(key, deck) : deck;
    assert.equal(dealt.map(cardAt).join(" "), expect.cards);
    assert.deepEqual(wildRanks(key), expect.wild);
  }
});

test("a twin that was not dealt, and wild ranks that were not drawn, are caught", () => {
  const vector = variantDeals.find(
    (each) => each.input.deckSize === 108 && each.shuffle === "full",
  );
  const hand = vector.expect.cards.split(" ").slice(0, 25);
  const single = hand.find((card) => hand.indexOf(card) === hand.lastIndexOf(card));
  assert.equal(
    faultIn(vector, [...sighted(hand, 0, 25), ...sightedWild(vector.expect.wild)]),
    undefined,
  );
  assert.equal(faultIn(vector, sighted([single, single], 0, 25)), "cards");
  assert.equal(faultIn(vector, sightedWild([vector.expect.wild[1]])), "cards");
});

test("a record cannot name another shuffle than the one committed to", () => {
  const light = variantDeals.find(({ shuffle }) => shuffle === "light");
  assert.equal(faultIn(light, []), "malformed");
});

function newStore() {
  const saved = new Map();
  return {
    saved,
    load: (key) => JSON.parse(saved.get(key) ?? "null"),
    save: (key, value) =>
      value === null ? saved.delete(key) : saved.set(key, JSON.stringify(value)),
  };
}

const STEP = {
  ...termsOf(vectors[1].input),
  index: 1,
  serverCommit: vectors[1].expect.serverCommit,
};
const VIEW = { id: "hand", number: STEP.number, result: null };
const listWith = (commit) => ({ number: STEP.number, commits: [NO_SEED, commit] });

test("every commit step gets a new seed, even under the same number", () => {
  const witness = new Witness(newStore(), "123456");
  const seeds = [1, 2, 3].map(() => witness.reveal(listWith(witness.commit(STEP))));
  assert.equal(new Set(seeds).size, 3);
});

test("a reload between any two steps loses nothing", () => {
  const store = newStore();
  const reloaded = () => new Witness(store, "123456");
  const list = listWith(reloaded().commit(STEP));
  const seed = reloaded().reveal(list);
  assert.equal(seatCommitment(STEP, 1, seed), list.commits[1]);
  reloaded().observe(VIEW, sighted(["3S"], 17, 17));
  reloaded().observe(VIEW, sighted(["3S", "4S"], 17, 17));
  assert.deepEqual(loadEvidence(store, VIEW.id), {
    lock: lockOf(STEP, STEP.serverCommit, list.commits),
    seeded: true,
    sightings: [
      ["3S", 17, 33],
      ["4S", 17, 33],
    ],
    scores: null,
  });
});

test("the seed stays secret unless its commitment is in the list", () => {
  const witness = new Witness(newStore(), "123456");
  witness.commit(STEP);
  assert.equal(witness.reveal(listWith(NO_SEED)), null);
  assert.equal(witness.observe(VIEW, []).seeded, false);
});

test("a second list of commitments, made once the seed is known, does not count", () => {
  const witness = new Witness(newStore(), "123456");
  const list = listWith(witness.commit(STEP));
  witness.reveal(list);
  assert.equal(witness.reveal({ ...list, commits: ["11".repeat(32), list.commits[1]] }), null);
  assert.equal(witness.observe(VIEW, []).lock, lockOf(STEP, STEP.serverCommit, list.commits));
});

test("commitments that come after the cards prove nothing", () => {
  const witness = new Witness(newStore(), "123456");
  witness.observe(VIEW, []);
  witness.reveal(listWith(witness.commit(STEP)));
  const { lock, seeded } = witness.observe(VIEW, []);
  assert.deepEqual([lock, seeded], [null, false]);
});

test("the evidence on old hands makes way for new", () => {
  const store = newStore();
  const witness = new Witness(store, "123456");
  for (let i = 0; i < 400; i++) witness.observe({ ...VIEW, id: `hand${i}` }, []);
  assert.equal(loadEvidence(store, "hand99"), null);
  assert.notEqual(loadEvidence(store, "hand100"), null);
});
