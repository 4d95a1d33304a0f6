// The manual's table of settings says what the program says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { paizhuo } from "../support/cli.mjs";

/** Both give rows of "key | default | meaning". */
function printedSettings() {
  const { stdout } = paizhuo(["serve", "--print-config"]);
  return [...stdout.matchAll(/^\[(\w+)\]\n(.+\n)+/gm)].flatMap(([block, section]) =>
    [...block.matchAll(/^# (.*)\n;(\w+) = ?(.*)$/gm)].map(
      ([, meaning, name, initial]) => `${section}.${name} | ${initial} | ${meaning}`,
    ),
  );
}

function documentedSettings() {
  const page = readFileSync(new URL("../../docs/server.md", import.meta.url), "utf8");
  const [, table] = page.match(/^\| Key \| Default \| Meaning \|\n.*\n((?:\|.*\n)+)/m);
  const plain = table.replaceAll("`", "").replace(/\[(.*?)\]\(.*?\)/g, "$1");
  const cells = (row) => row.split("|").map((cell) => cell.trim());
  return plain
    .trimEnd()
    .split("\n")
    .map((row) => cells(row).slice(1, -1).join(" | "));
}

test("docs/server.md lists every setting, with the default and the meaning in the code", () => {
  assert.deepEqual(documentedSettings(), printedSettings());
});
