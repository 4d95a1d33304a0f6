// What all the rule tools have in common, seen through the tools of Niu Niu.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { paizhuo, RELEASE_BINARY } from "../support/cli.mjs";
import { BINARY } from "../support/server.mjs";

const HAND = "KS QH JD 4C 6S";
const LOWER = "KD QS JS 4D 5S";
const compare = (input) => paizhuo(["niuniu", "compare"], input);

test("a list from Windows or a spreadsheet gives the answers of a clean one", () => {
  const chinese = "黑桃K,红桃Q,方块J,梅花4,黑桃6";
  const untidy =
    `\ufeff# two hands\r\n\r\n  ${HAND} \t\u00a0${LOWER}\t\t\r\n\t\t\r\n,,\r\n` +
    `"${LOWER}"\t\t"${chinese}"`;
  for (const input of [untidy, untidy.replaceAll("\n", "")]) {
    const { status, stdout, stderr } = compare(input);
    assert.deepEqual([status, stdout, stderr], [0, "first\nsecond\n", ""]);
  }
  const cells = paizhuo(["niuniu", "rank"], '"KS"\t"QH"\t"JD"\t"4C"\t"6S"\r\n');
  assert.deepEqual(cells, paizhuo(["niuniu", "rank", HAND]));
});

test("a list in UTF-16 or GBK gets no answer, and is told to be saved as UTF-8", () => {
  const utf16 = (mark) => Buffer.from(`${mark}${HAND}\r\n${LOWER}\r\n`, "utf16le");
  const gbk = Buffer.from("\xba\xda\xcc\xd2K QH JD 4C 6S", "latin1"); // 黑桃K
  for (const input of [utf16("\ufeff"), utf16("\ufeff").swap16(), utf16(""), gbk]) {
    const { status, rows, stderr } = paizhuo(["niuniu", "rank"], input);
    assert.deepEqual([status, [...new Set(rows.map((row) => row[0]))]], [1, ["error"]]);
    assert.match(stderr, /^paizhuo: line 1: .*save it as UTF-8\n/);
  }
});

test("a bad case is named by its line, and the rest are still answered", () => {
  const good = `${HAND}\t${LOWER}`;
  const lines = [good, "", `${HAND}\tKD XX`, "K".repeat(100000), `${good}\0`, good];
  const { status, rows, stderr } = compare(lines.join("\r\n"));
  const reasons = [
    'second hand: unknown card "XX"',
    "the line is too long: the limit is 4096 bytes",
    "the input is not UTF-8 text; save it as UTF-8",
  ];
  assert.equal(status, 1);
  assert.deepEqual(rows, [["first"], ...reasons.map((reason) => ["error", reason]), ["first"]]);
  assert.equal(stderr, reasons.map((reason, i) => `paizhuo: line ${i + 3}: ${reason}\n`).join(""));
});

test("a bad case in the operands fails with 1, and cannot write to the terminal", () => {
  const { status, rows } = paizhuo(["niuniu", "rank", "KS \x1b[2J"]);
  assert.deepEqual([status, rows], [1, [["error", 'unknown card "?[2J"']]]);
  assert.equal(paizhuo(["niuniu", "rank", ""]).status, 1);
});

test("each answer comes before the next question", async () => {
  const child = spawn(BINARY, ["niuniu", "compare"]);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.write(`${HAND}\t${LOWER}\n`);
  assert.equal((await answers.next()).value, "first");
  child.stdin.write(`${LOWER}\t${HAND}\r\n`);
  assert.equal((await answers.next()).value, "second");
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("memory does not grow with the input", { skip: !existsSync("/proc/self") }, async () => {
  const child = spawn(RELEASE_BINARY, ["niuniu", "compare"]);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function peakKilobytesAfter(count, padding) {
    child.stdin.write(`#${padding}\n${`${HAND}\t${LOWER}\n`.repeat(count)}`);
    for (let i = 0; i < count; i++) await answers.next();
    return Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  }
  const early = await peakKilobytesAfter(5000, "");
  const late = await peakKilobytesAfter(100000, "x".repeat(1e7));
  child.stdin.end();
  assert.ok(late - early < 500, `from ${early} KB to ${late} KB`);
});

test("answers that cannot be written are a failure", { skip: !existsSync("/dev/full") }, () => {
  const { status, stderr } = spawnSync(BINARY, ["niuniu", "rank"], {
    input: `${HAND}\n`,
    stdio: ["pipe", openSync("/dev/full", "w"), "pipe"],
  });
  assert.equal(status, 1);
  assert.match(String(stderr), /cannot write the output: No space left/);
});

test("wrong usage exits with 2, and says what was wrong", () => {
  const cases = [
    [[], /^Usage: paizhuo COMMAND/],
    [["deal"], /unknown command "deal"/],
    [["niuniu"], /^Usage: paizhuo niuniu COMMAND/],
    [["niuniu", "rank", "--rank", "full"], /unknown flag --rank\n/],
    [["niuniu", "rank", "--ranking"], /--ranking needs a value/],
    [["niuniu", "rank", "--ranking", "best"], /unknown ranking "best"/],
    [["niuniu", "odds", "--multipliers", "niu9"], /niu9 needs a whole number/],
    [["niuniu", "count", "KS"], /unexpected argument "KS"/],
    [["niuniu", "compare", HAND], /expected 2 operands/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = paizhuo(args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});

test("every command answers --help", () => {
  const seen = [];
  function walk(words) {
    const { status, stdout } = paizhuo([...words, "--help"]);
    assert.equal(status, 0);
    assert.ok(stdout.startsWith(["Usage: paizhuo", ...words].join(" ")), stdout);
    seen.push(words.join(" "));
    const commands = stdout.split("\nCommands:\n")[1] ?? "";
    for (const [, name] of commands.matchAll(/^ {2}(\w+)/gm)) walk([...words, name]);
  }
  walk([]);
  assert.deepEqual(paizhuo(["help", "niuniu", "odds"]), paizhuo(["niuniu", "odds", "-h"]));
  assert.ok(seen.includes("niuniu odds") && seen.includes("verify"));
});
