// Who may do what in a club, on SQLite.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { CALLS, ROUTES, testClubRights } from "../support/club-rights.mjs";
import { startServer } from "../support/server.mjs";

const server = await startServer();
after(() => server.stop());

testClubRights(server);

test("the table of rights leaves out no route of a club and no call", () => {
  const find = (file, pattern) => {
    const source = readFileSync(new URL(`../../src/${file}`, import.meta.url), "utf8");
    return new Set([...source.matchAll(pattern)].map((match) => match.slice(1).join(" ")));
  };
  const routes = ROUTES.map(([request]) => request.replace(/\{\w+\}/g, "*").split("?")[0]);
  assert.deepEqual(
    new Set(routes.filter((route) => route.includes("/clubs"))),
    find("server/routes.c", /\{"([A-Z]+)", "([^"]*\/clubs[^"]*)"/g),
  );
  assert.deepEqual(new Set(CALLS.map(([name]) => name)), find("runner/calls.c", /^ +\{"(\w+)",/gm));
});
