// scripts/setup on a pretend system, whose only programs are a few real ones and stand-ins.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../support/server.mjs";
import { attempt, run } from "./tools.mjs";

function pretend(program, args, standIns) {
  const folder = scratchFolder();
  const calls = join(folder, "calls");
  for (const name of ["bash", "dirname", "env", "xargs", "echo"]) {
    symlinkSync(run("bash", ["-c", `type -P ${name}`]).trim(), join(folder, name));
  }
  const sudo = '[ "$1" = -n ] || exec "$@"';
  for (const [name, body] of Object.entries({ sudo, ...standIns })) {
    const script = `#!/bin/sh\necho "${name} $*" >>"${calls}"\n${body}\n`;
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
  const { status, stderr } = attempt(program, args, { PATH: folder });
  const lines = existsSync(calls) ? readFileSync(calls, "utf8").split("\n") : [];
  return { status, stderr, apt: lines.filter((line) => line.startsWith("apt-get")) };
}

const setUp = (need, standIns) => pretend("scripts/setup", [need], standIns);

test("nothing is installed or said when nothing is missing", () => {
  const result = setUp("unit", { "pkg-config": "", openssl: "", "apt-get": "" });
  assert.deepEqual(result, { status: 0, stderr: "", apt: [] });
});

test("only what is missing is installed, and it is named", () => {
  const result = setUp("unit", { "pkg-config": '[ "$2" != cmocka ]', openssl: "", "apt-get": "" });
  assert.equal(result.status, 0);
  assert.match(result.stderr, /^Installing libcmocka-dev$/m);
  assert.match(result.apt[1], /^apt-get install (-\S+ |\S+=\S+ )+libcmocka-dev$/);
});

test("where it cannot install, it prints the command", () => {
  for (const standIns of [{}, { "apt-get": "exit 100" }]) {
    const { status, stderr } = setUp("unit", standIns);
    assert.equal(status, 1);
    assert.match(
      stderr,
      /apt-get install --no-install-recommends libcmocka-dev libmsgpack\S+ openssl$/m,
    );
  }
});

test("llhttp is chosen where the system has it", () => {
  assert.match(setUp("build", { "apt-cache": "" }).stderr, / libllhttp-dev /);
  assert.match(setUp("build", { "apt-cache": "exit 100" }).stderr, / libhttp-parser-dev /);
});

test("scripts/build asks for what its targets need, and no more", () => {
  const wanted = (...args) => pretend("scripts/build", args, {}).stderr;
  assert.match(wanted("release", "paizhuo_cli"), / libuv1-dev /);
  assert.doesNotMatch(wanted("release", "paizhuo_cli"), /cmocka|clang/);
  assert.match(wanted("release", "sim"), / libuv1-dev .* libcmocka-dev /);
  assert.match(wanted("fuzz", "fuzzers"), / libclang-rt-dev /);
});
