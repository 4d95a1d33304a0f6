// `paizhuo doudizhu classify` and `legal` for two seats, four seats and wild cards.
import assert from "node:assert/strict";
import { test } from "node:test";
import { paizhuo, readVectors } from "../support/cli.mjs";

const doudizhu = (args, input) => paizhuo(["doudizhu", ...args], input);
const rowsOf = (name) => readVectors(name).match(/^[^#\n].*$/gm);

test("classify --seats 4 answers every play as the vectors do", () => {
  const rows = rowsOf("doudizhu-four-plays.tsv");
  const cards = rows.map((row) => row.split("\t")[0]).join("\n");
  assert.equal(doudizhu(["classify", "--seats", "4"], cards).stdout, `${rows.join("\n")}\n`);
  assert.equal(
    doudizhu(["classify", "--seats=4"], "3S 3S\nBR\n3334").stdout,
    "33\tpair\t3\t1\nBR\tillegal\n3334\tillegal\n",
  );
});

// Each pair of wild ranks takes a process, so the library's own test has the rest of the rows.
test("classify --wild prints the readings as the vectors do", () => {
  const rows = rowsOf("doudizhu-wild-readings.tsv").map((row) => row.split("\t"));
  for (const wild of ["6", "2", "A", "6J", "42", "9T"]) {
    const cases = rows.filter((row) => row[0] === wild);
    assert.ok(cases.length > 0, wild);
    assert.equal(
      doudizhu(["classify", "--wild", wild], cases.map((row) => row[1]).join("\n")).stdout,
      cases.map(([, cards, readings]) => `${cards}\t${readings || "illegal"}\n`).join(""),
    );
  }
});

test("legal follows the form", () => {
  for (const [args, plays] of [
    [["--seats", "4", "33333BBRR", "22"], "BB RR 3333 BBRR 33333"],
    [["--seats", "4", "33333BBRR", "2222"], "BBRR 33333"],
    [["--seats", "2", "5556", "-"], "5 6 55 555 5556"],
    [["--wild", "6", "67", "-"], "6 7 67 as 77"],
    [["--wild", "6", "3333568882", "6667 as 7777"], "3333 6888 as 8888"],
    [["--wild", "6K", "33336", "66KK"], "33336 as 33333"],
  ])
    assert.equal(doudizhu(["legal", ...args]).stdout, `${plays}\n`);
});

test("what cannot be is refused with its reason", () => {
  for (const [args, status, reason] of [
    [["classify", "--seats", "4", "--wild", "6", "33"], 2, /wild cards need three seats, not 4/],
    [["legal", "--wild", "6", "--seats", "2", "55", "-"], 2, /wild cards need three seats, not 2/],
    [["classify", "--seats", "5", "33"], 2, /from 2 to 4/],
    [["classify", "--wild", "B", "33"], 2, /one rank or two different ones/],
    [["classify", "--wild", "66", "33"], 2, /one rank or two different ones/],
    [["classify", "--wild", "678", "33"], 2, /one rank or two different ones/],
    [["classify", "--seats", "2", "34567"], 1, /no threes and no fours/],
    [["classify", "--seats", "4", "333333333"], 1, /more than 8 cards of rank 3/],
    [["classify", "--seats", "4", "3S 3S 3S"], 1, /3S is there more than 2 times/],
    [["legal", "--seats", "4", "3333333344444444555555556666666677", "-"], 1, /at most 33 cards/],
    [["legal", "--wild", "6", "88", "67"], 1, /67 is not a play; .*"67 as 77"/],
    [["legal", "--wild", "6", "88", "66 as 77"], 1, /alone count as themselves/],
  ]) {
    const result = doudizhu(args);
    assert.match(result.stdout + result.stderr, reason);
    assert.equal(result.status, status);
  }
});
