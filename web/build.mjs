// Bundles the client into one flat folder: index.html, and files named by their content's hash.
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { ESBUILD_TARGET } from "./browsers.mjs";
import { GAP_MARGINS, lowerCss } from "./lower-css.mjs";

const HASHED_NAME = /^[a-z]+-[A-Z0-9]{8}\.[a-z]+$/;

/** What platform/parts.ts loads on demand, each with the styles that it imports. */
const PARTS = {
  club: "./pages/club/club-page.tsx",
  picture: "./pages/common/picture.tsx",
  history: "./pages/history/index.ts",
  rules: "./pages/common/rules.tsx",
};

if (process.argv.length !== 3) {
  console.error("usage: node web/build.mjs OUTDIR");
  process.exit(2);
}
const source = dirname(fileURLToPath(import.meta.url));
const outdir = resolve(process.argv[2]);

// esbuild makes a chunk of what the same entry points share. Since every part imports main.tsx,
// all that it reaches is one chunk, which is the script of the first load.
const partsOnMain = {
  name: "parts",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^part:/ }, ({ path }) => ({ path: path.slice(5), namespace: "part" }));
    onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import "./main.tsx"; export * from "${PARTS[path]}";`,
      resolveDir: source,
    }));
  },
};

const loweredCss = {
  name: "lowered-css",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const last = path === join(source, "main.css") ? GAP_MARGINS : "";
      return { contents: lowerCss(await readFile(path, "utf8"), path) + last, loader: "css" };
    });
  },
};

const { outputFiles, metafile } = await build({
  absWorkingDir: source,
  entryPoints: [
    ...Object.keys(PARTS).map((name) => ({ in: `part:${name}`, out: name })),
    { in: "main.css", out: "app" },
    { in: "icon.svg", out: "icon" },
  ],
  plugins: [partsOnMain, loweredCss],
  entryNames: "[name]-[hash]",
  chunkNames: "app-[hash]",
  loader: { ".svg": "copy" },
  target: ESBUILD_TARGET,
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  charset: "utf8",
  metafile: true,
  outdir,
  write: false,
}).catch(() => process.exit(1));

await mkdir(outdir, { recursive: true });
for (const name of await readdir(outdir)) {
  if (HASHED_NAME.test(name)) await rm(join(outdir, name));
}
// Home screens and chat apps remember these by name.
await cp(join(source, "public"), outdir, { recursive: true });
for (const file of outputFiles) await writeFile(file.path, file.contents);

let page = await readFile(join(source, "index.html"), "utf8");
const partFiles = [];
for (const [path, { inputs }] of Object.entries(metafile.outputs)) {
  const name = basename(path);
  const [stem] = name.split("-");
  if (stem in PARTS) partFiles.push(name);
  else if (extname(name) !== ".js" || "main.tsx" in inputs)
    page = page.replace(`"${stem}${extname(name)}"`, `"${name}"`);
}
await writeFile(join(outdir, "index.html"), page.replace('"PARTS"', `"${partFiles.join(" ")}"`));
