// The web client keeps to the layers that web/README.md lists.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./tools.mjs";

const WEB = join(ROOT, "web");
const entriesOf = (folder) => readdirSync(join(WEB, folder), { withFileTypes: true });
const foldersIn = (folder) =>
  entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

const GAMES = foldersIn("games");
const PAGES = foldersIn("pages").filter((name) => name !== "common");

// What each folder of web/ stands on directly. Every folder must be here.
const LAYERS = {
  ".": PAGES.map((page) => `pages/${page}`),
  ...Object.fromEntries(PAGES.map((page) => [`pages/${page}`, ["pages/common"]])),
  "pages/common": ["games"],
  games: GAMES.map((game) => `games/${game}`),
  ...Object.fromEntries(GAMES.map((game) => [`games/${game}`, ["board"]])),
  board: ["cards", "fair"],
  cards: ["ui"],
  fair: ["ui"],
  ui: ["text"],
  text: ["platform/api"],
  "platform/api": ["platform"],
  platform: [],
};

function sources(folder) {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return sources(path);
    return /\.(tsx?|css)$/.test(path) ? [[path, readFileSync(join(WEB, path), "utf8")]] : [];
  });
}

/** The text of each file, by its path inside web/. */
const FILES = new Map(sources("."));

/** Our own files that `path` imports, types included. */
function importsOf(files, path) {
  const named = files.get(path).matchAll(/\b(?:from|import)\s*(?:url)?\(?\s*"([^"\n]+)"/g);
  // In a style sheet a bare name is a file too; in TypeScript it is a package.
  const own = [...named].filter(([, name]) => name.startsWith(".") || path.endsWith(".css"));
  return own.map(([, name]) => {
    const base = join(dirname(path), name);
    const choices = [base, `${base}.ts`, `${base}.tsx`, join(base, "index.ts")];
    const file = choices.find((choice) => files.has(choice));
    assert.ok(file, `${path} imports ${name}, which is not in web/`);
    return file;
  });
}

function layerOf(path) {
  assert.ok(dirname(path) in LAYERS, `${path} is in no layer`);
  return dirname(path);
}

const reaches = (from, to) => from === to || LAYERS[from].some((below) => reaches(below, to));

function importsAgainstTheLayers(files) {
  return [...files.keys()].flatMap((path) => {
    const layer = layerOf(path);
    return importsOf(files, path)
      .filter((imported) => !reaches(layer, layerOf(imported)))
      .map((imported) => `${path} imports ${imported}`);
  });
}

function circles(files) {
  const found = [];
  const seen = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) found.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (seen.has(path)) return;
    seen.add(path);
    for (const imported of importsOf(files, path)) visit(imported, [...trail, path]);
  };
  for (const path of files.keys()) visit(path, []);
  return found;
}

function filesNamingAGame(files) {
  const game = new RegExp(
    [...GAMES, "dou.?di.?zhu", "niu.?niu", "ddz", "斗地主", "牛牛"].join("|"),
    "i",
  );
  return [...files.keys()].filter(
    (path) => !path.startsWith("games/") && game.test(files.get(path)),
  );
}

/** The client with a line added to one of its files. */
const planted = (path, line) => new Map(FILES).set(path, `${FILES.get(path)}${line}\n`);

test("the web client's imports run one way", () => {
  assert.deepEqual(importsAgainstTheLayers(FILES), []);
});

test("no files of the web client import each other in a circle", () => {
  assert.deepEqual(circles(FILES), []);
});

test("only games/ names a game", () => {
  assert.deepEqual(filesNamingAGame(FILES), []);
});

test("an import that runs upwards or sideways is noticed", () => {
  for (const [path, line, imported] of [
    ["ui/button.tsx", 'import type {\n  Game,\n} from "../board/game";', "board/game.ts"],
    ["platform/router.ts", 'import "../text";', "text/index.ts"],
    ["games/niuniu/index.ts", 'export * from "../doudizhu";', "games/doudizhu/index.ts"],
    ["pages/table/menu.tsx", 'import("../lobby/lobby-page");', "pages/lobby/lobby-page.tsx"],
    ["ui/theme.css", '@import "../cards/cards.css";', "cards/cards.css"],
    ["cards/cards.css", '@import url("../board/stage.css");', "board/stage.css"],
  ]) {
    assert.deepEqual(importsAgainstTheLayers(planted(path, line)), [`${path} imports ${imported}`]);
  }
});

test("a folder in no layer is noticed", () => {
  const files = new Map(FILES).set("misc/x.ts", "");
  assert.throws(() => importsAgainstTheLayers(files), /misc\/x.ts is in no layer/);
});

test("a circle inside one folder is noticed", () => {
  const files = new Map([
    ["ui/a.ts", 'import { b } from "./b";'],
    ["ui/b.tsx", 'import type { C } from "./c";'],
    ["ui/c.ts", 'import { a } from "./a";'],
  ]);
  assert.deepEqual(circles(files), ["ui/a.ts > ui/b.tsx > ui/c.ts > ui/a.ts"]);
});

test("a page that reaches past the list of games is noticed", () => {
  const files = planted("pages/table/menu.tsx", 'import "../../games/niuniu";');
  assert.deepEqual(filesNamingAGame(files), ["pages/table/menu.tsx"]);
});
