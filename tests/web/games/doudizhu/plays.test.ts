import assert from "node:assert/strict";
import { test } from "node:test";
import { tagged } from "../../../../web/games/doudizhu/held";
import {
  arranged,
  asLaid,
  cardsOf,
  highFirst,
  legalName,
  pickFor,
  runWithin,
} from "../../../../web/games/doudizhu/plays";

const cards = (text: string) => text.split(" ");

test("a play is read from exact cards and from bare ranks", () => {
  assert.deepEqual(cardsOf("play 3S 3H B"), ["3S", "3H", "B"]);
  assert.deepEqual(cardsOf("play TJQKA"), ["T", "J", "Q", "K", "A"]);
  assert.deepEqual(cardsOf("play BR"), ["B", "R"]);
});

test("a selection is named as the server names it, in whatever order it was made", () => {
  assert.equal(legalName(cards("R 2S 3H AD B TS")), "play 3TA2BR");
});

test("a play is laid with its body before its kickers", () => {
  assert.deepEqual(arranged(cards("3S 3H 3D 2S")), cards("3S 3H 3D 2S"));
  assert.deepEqual(arranged(cards("3S 4H 5D 6S 7C")), cards("7C 6S 5D 4H 3S"));
});

test("a hint takes each card once, and only cards that are held", () => {
  assert.deepEqual(pickFor("play 334", cards("3S 3H 3D 4C")), cards("3S 3H 4C"));
  assert.equal(pickFor("play 44", cards("3S 4C")), null);
});

test("a sweep raises the run in it, or else all that it touched", () => {
  const legal = ["pass", "play 3", "play 44", "play 34567", "play 45678"];
  assert.deepEqual(runWithin(cards("7S 6S 5S 4S 4H 3S"), legal), cards("3S 4S 5S 6S 7S"));
  for (const swept of ["4S 4H", "4S 4H 3S", "KS 7S 6S 5S 4S 3S"]) {
    assert.deepEqual(runWithin(cards(swept), legal), cards(swept));
  }
});

test("wild cards are held first, and laid as what they count as", () => {
  assert.deepEqual(highFirst(cards("3S 6H 6S KD R"), ["6"]), cards("6S 6H R KD 3S"));
  assert.deepEqual(cardsOf("play 6667 as 7777"), cards("6 6 6 7"));
  assert.deepEqual(asLaid("play 6S 8H 9C JS QH as 89TJQ", ["6"]), {
    cards: cards("QH JS T* 9C 8H"),
    wild: [false, false, true, false, false],
  });
  assert.deepEqual(asLaid("play 6S 6H", ["6"]).cards, cards("6* 6*"));
});

test("of two cards with one name, the one that was raised is the one that goes", () => {
  const dealt = tagged(cards("5S 5S B B"));
  assert.deepEqual(dealt, cards("5S 5S#2 B B#2"));
  const later = tagged(cards("5S B"), dealt, cards("5S B#2"));
  assert.deepEqual(later, cards("5S#2 B"));
  assert.deepEqual(tagged(cards("5S B"), later, cards("5S#2")), later);
});
