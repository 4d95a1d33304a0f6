// Each function reads a job's output and says how many of its tests passed, failed or were skipped.

function sum(output, pattern) {
  return [...output.matchAll(pattern)].reduce((total, match) => total + Number(match[1]), 0);
}

/** A linter, a fuzzer or a program without a test framework counts as one test. */
export function countOne(_output, succeeded) {
  return { passed: succeeded ? 1 : 0, failed: succeeded ? 0 : 1, skipped: 0 };
}

export function countCmocka(output, succeeded) {
  const begun = output.match(/^\[ RUN +\]/gm)?.length ?? 0;
  if (begun === 0) return countOne(output, succeeded);
  const passed = output.match(/^\[ +OK \]/gm)?.length ?? 0;
  const skipped = sum(output, /^\[ +SKIPPED \].* (\d+) test\(s\)/gm);
  return { passed, failed: begun - passed - skipped, skipped };
}

export function countNodeTests(output) {
  if (!/^ℹ tests/m.test(output)) {
    // It ended before its summary.
    const marks = (pattern) => output.match(pattern)?.length ?? 0;
    return { passed: marks(/^ *✔/gm), failed: marks(/^ *✖/gm), skipped: 0 };
  }
  return {
    passed: sum(output, /^ℹ pass (\d+)$/gm),
    failed: sum(output, /^ℹ (?:fail|cancelled) (\d+)$/gm),
    skipped: sum(output, /^ℹ (?:skipped|todo) (\d+)$/gm),
  };
}

/** Reads the last line of `pytest -q`, such as "1 failed, 2 passed, 1 error in 0.12s". */
export function countPytest(output) {
  const summary = output.match(/^\d+ \w+.* in [\d.]+s.*$/gm)?.at(-1) ?? "";
  return {
    passed: sum(summary, /(\d+) x?passed/g),
    failed: sum(summary, /(\d+) (?:failed|error)/g),
    skipped: sum(summary, /(\d+) (?:skipped|xfailed)/g),
  };
}
