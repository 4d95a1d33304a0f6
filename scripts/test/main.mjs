// `./run test`: installs and builds what the chosen parts need, then runs their jobs side by side.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { normalize } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const { PARTS, strayTests } = await import("./parts.mjs"); // lists files, so it must follow the chdir
const { endAllJobs, runJob } = await import("./job.mjs");

// One more than the cores, because many jobs spend part of their time waiting.
const WORKERS = Number(process.env.JOBS) || availableParallelism() + 1;
const SHOWN_LINES = 120;

function usage() {
  const parts = Object.entries(PARTS).map(([name, part]) => `  ${name.padEnd(9)}${part.about}`);
  return `usage: ./run test [PART | TEST_FILE]...\n\n${parts.join("\n")}`;
}

function chooseParts(words) {
  const parts = Object.values(PARTS);
  if (words.length === 0) return parts.filter((part) => !part.onlyIfNamed);
  return [...new Set(words)].map((word) => {
    if (Object.hasOwn(PARTS, word)) return PARTS[word];
    const isNamed = (job) => job.file === normalize(word);
    const part = parts.find(({ jobs }) => jobs.some(isNamed));
    if (part) return { ...part, jobs: part.jobs.filter(isNamed) };
    console.error(`There is no part or test file "${word}".\n${usage()}`);
    return process.exit(2);
  });
}

function succeeds(program, args) {
  return spawnSync(program, args, { stdio: "inherit" }).status === 0;
}

function secondsSince(start) {
  return `${Math.round((Date.now() - start) / 1000)} s`;
}

/** Returns the names of the builds that failed. */
function build(parts) {
  return ["asan", "release", "tsan", "fuzz"].filter((name) => {
    const targets = new Set(parts.flatMap((part) => part.builds?.[name] ?? []));
    if (targets.size === 0) return false;
    const start = Date.now();
    const built = succeeds("scripts/build", [name, ...targets]);
    console.log(`${built ? "ok  " : "FAIL"}  the ${name} build (${secondsSince(start)})`);
    return !built;
  });
}

async function runAll(jobs) {
  const queue = [...jobs];
  const results = [];
  const work = async () => {
    for (let job = queue.shift(); job; job = queue.shift()) {
      const result = await runJob(job);
      results.push(result);
      const verdict = result.failed > 0 ? "FAIL" : "ok  ";
      const tests = `${result.passed}/${result.passed + result.failed}`;
      const skipped = result.skipped > 0 ? `, ${result.skipped} skipped` : "";
      console.log(`${verdict}  ${job.name} (${tests}${skipped}, ${result.seconds.toFixed(1)} s)`);
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, work));
  return results;
}

function showFailure(result) {
  console.log(`\n===== ${result.name}: ${result.trouble ?? "tests failed"} =====`);
  console.log(result.output.trimEnd().split("\n").slice(-SHOWN_LINES).join("\n"));
  if (result.reports.length > 0) console.log(result.reports[0].split("\n", SHOWN_LINES).join("\n"));
  console.log(`The whole output is in ${result.folder}`);
}

/** What would let a run pass without its tests, as after a folder is renamed. */
function gaps(parts) {
  const empty = Object.keys(PARTS).filter(
    (name) => parts.includes(PARTS[name]) && PARTS[name].jobs.length === 0,
  );
  return [
    ...empty.map((name) => `the part "${name}" finds no tests`),
    ...strayTests().map((file) => `${file} belongs to no part`),
  ];
}

async function main(words) {
  const start = Date.now();
  const parts = chooseParts(words);
  const missing = gaps(parts);
  if (missing.length > 0) {
    for (const gap of missing) console.log(`FAIL  ${gap}; see scripts/test/parts.mjs`);
    console.log(`0 passed, ${missing.length} failed`);
    return false;
  }
  const needs = new Set(["unit", "node-modules", ...parts.flatMap((part) => part.needs ?? [])]);
  if (!succeeds("scripts/setup", [...needs])) return false;

  const broken = build(parts);
  const runnable = parts.filter((part) => !broken.some((name) => part.builds?.[name]));
  const results = await runAll(runnable.flatMap((part) => part.jobs));
  const failures = results.filter((result) => result.failed > 0);
  failures.forEach(showFailure);

  const total = (field) => results.reduce((sum, result) => sum + result[field], 0);
  const failed = total("failed") + broken.length;
  console.log();
  for (const name of broken) console.log(`FAIL  the ${name} build: the tests on it did not run`);
  for (const { name } of failures) console.log(`FAIL  ${name}`);
  console.log(`Took ${secondsSince(start)}; ${total("skipped")} skipped.`);
  console.log(`${total("passed")} passed, ${failed} failed`);
  return failed === 0;
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(1));
}
process.on("exit", endAllJobs);

const words = process.argv.slice(2);
if (words.includes("--help") || words.includes("-h")) console.log(usage());
else process.exitCode = (await main(words)) ? 0 : 1;
