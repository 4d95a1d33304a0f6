// The source keeps to the layers that docs/architecture.md draws.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./tools.mjs";

const GAMES = readdirSync(join(ROOT, "src/lib/games"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

// What each folder of src/ stands on directly. A folder that is not here belongs to its parent.
const LAYERS = {
  cli: ["store/copy", "server"],
  server: ["server/api", "server/cluster"],
  "server/api": ["server/http"],
  "server/cluster": ["server/hub"],
  "server/hub": ["server/http"],
  "server/http": ["server/node"],
  "server/node": ["server/config", "signalr", "runner"],
  "server/config": ["lib/base"],
  runner: ["store", "table"],
  signalr: ["net"],
  net: ["json"],
  "store/copy": ["store"],
  store: ["store/queries", "store/sqlite", "store/postgres"],
  "store/queries": ["store/backend"],
  "store/sqlite": ["store/backend"],
  "store/postgres": ["store/backend"],
  "store/backend": ["lib/base"],
  table: ["record"],
  record: ["fair", "json", "lib/games"],
  fair: ["lib/engine"],
  json: ["lib/base"],
  "lib/games": GAMES.map((game) => `lib/games/${game}`),
  ...Object.fromEntries(GAMES.map((game) => [`lib/games/${game}`, ["lib/engine"]])),
  "lib/games/doudizhu": ["lib/games/doudizhu/variants/bot"],
  "lib/games/doudizhu/variants/bot": ["lib/games/doudizhu/bot", "lib/games/doudizhu/variants"],
  "lib/games/doudizhu/variants": ["lib/games/doudizhu/rules"],
  "lib/games/doudizhu/bot": ["lib/games/doudizhu/rules"],
  "lib/games/doudizhu/rules": ["lib/engine"],
  "lib/engine": ["lib/cards"],
  "lib/cards": ["lib/base"],
  "lib/base": [],
};
const PUBLIC_HEADERS = {
  error: "lib/base",
  version: "lib/base",
  cards: "lib/cards",
  game: "lib/engine",
  batch: "lib/engine",
  doudizhu: "lib/games/doudizhu/rules",
  niuniu: "lib/games/niuniu",
  paizhuo: "lib/games",
};

function sources(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return sources(path);
    return /\.[ch]$/.test(path) ? [{ path, text: readFileSync(join(ROOT, path), "utf8") }] : [];
  });
}

/** Takes a path such as "net/http.h" or "paizhuo/cards.h". */
function layerOf(path) {
  if (path.startsWith("paizhuo/")) return PUBLIC_HEADERS[basename(path, ".h")];
  const folder = dirname(path);
  assert.notEqual(folder, ".", `${path} is in no layer`);
  return folder in LAYERS ? folder : layerOf(folder);
}

function reaches(from, to) {
  return from === to || LAYERS[from].some((below) => reaches(below, to));
}

function ownIncludes(text) {
  const lines = text.matchAll(/^\s*#\s*include\s*(?:"(.+)"|<(paizhuo\/.+)>)/gm);
  return [...lines].map((match) => match[1] ?? match[2]);
}

function includesAgainstTheLayers({ path, text }) {
  const layer = layerOf(path.replace(/^(src|include)\//, ""));
  return ownIncludes(text)
    .filter((included) => !reaches(layer, layerOf(included)))
    .map((included) => `${path} includes ${included}`);
}

test("includes run one way", () => {
  assert.deepEqual(
    [...sources("src"), ...sources("include")].flatMap(includesAgainstTheLayers),
    [],
  );
});

test("an include that runs upwards or sideways is noticed", () => {
  const text =
    '#include "lib/cards/cards.h"\n#include "store/store.h"\n#include <paizhuo/error.h>\n';
  assert.deepEqual(includesAgainstTheLayers({ path: "src/net/x.c", text }), [
    "src/net/x.c includes lib/cards/cards.h",
    "src/net/x.c includes store/store.h",
  ]);
});

test("public headers include only public headers", () => {
  const included = sources("include").flatMap(({ text }) => ownIncludes(text));
  assert.deepEqual(
    included.filter((path) => !path.startsWith("paizhuo/")),
    [],
  );
});

test("the table, the server, records and the store name no game", () => {
  const words = [...GAMES, "dou.?di.?zhu", "niu.?niu", "ddz", "斗地主", "牛牛"];
  const game = new RegExp(words.join("|"), "i");
  const shared = readdirSync(join(ROOT, "src")).filter((name) =>
    ["table", "runner", "server", "record", "store", "signalr", "net"].includes(name),
  );
  const mentions = shared
    .flatMap((folder) => sources(`src/${folder}`))
    .flatMap(({ path, text }) => text.split("\n").map((line) => ({ path, line })))
    .filter(({ line }) => game.test(line));
  assert.deepEqual(mentions, []);
});

/** The first circle among modules, a module being a header and the source of its name. */
function findCircle(files) {
  const moduleOf = (path) => path.replace(/^src\/|\.[ch]$/g, "");
  const uses = new Map();
  for (const { path, text } of files) {
    const name = moduleOf(path);
    const others = ownIncludes(text)
      .map(moduleOf)
      .filter((other) => other !== name);
    uses.set(name, [...(uses.get(name) ?? []), ...others]);
  }
  const cleared = new Set();
  const search = (name, trail) => {
    if (trail.includes(name)) return [...trail.slice(trail.indexOf(name)), name];
    if (cleared.has(name)) return null;
    for (const other of uses.get(name) ?? []) {
      const circle = search(other, [...trail, name]);
      if (circle) return circle;
    }
    cleared.add(name);
    return null;
  };
  return [...uses.keys()].reduce((found, name) => found ?? search(name, []), null);
}

test("the files of the table, the runner and the server use one another in no circle", () => {
  const files = ["table", "runner", "server"].flatMap((folder) => sources(`src/${folder}`));
  assert.equal(findCircle(files), null);
  const planted = { path: "src/table/match.c", text: '#include "table/deal.h"' };
  assert.ok(findCircle([...files, planted]).includes("table/deal"));
});

test("only the table sees inside a table", () => {
  const files = sources("src");
  const seesInside = (text) =>
    ownIncludes(text).some(
      (header) =>
        header === "table/state.h" ||
        (header.startsWith("table/") &&
          seesInside(files.find(({ path }) => path === `src/${header}`).text)),
    );
  const seeing = files.filter(({ text }) => seesInside(text)).map(({ path }) => dirname(path));
  assert.deepEqual([...new Set(seeing)], ["src/table"]);
});
