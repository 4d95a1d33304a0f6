// Builds the web client and holds it to the oldest browsers of web/browsers.mjs.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { checkApis, checkSyntax } from "./scripts.mjs";
import { checkStyles } from "./styles.mjs";

const BUILT = "build/compat";

function builtFiles(ending) {
  const names = readdirSync(BUILT).filter((name) => name.endsWith(ending));
  if (names.length === 0) throw new Error(`the build wrote no ${ending} file`);
  return names.map((name) => join(BUILT, name));
}

rmSync(BUILT, { recursive: true, force: true });
execFileSync(process.execPath, ["web/build.mjs", BUILT], { stdio: "inherit" });
const read = (path) => readFileSync(path, "utf8");
const scripts = builtFiles(".js");
const findings = [
  ...builtFiles(".css").flatMap((path) => checkStyles(read(path))),
  ...scripts.flatMap((path) => checkSyntax(read(path), path)),
  ...checkApis([...ts.sys.readDirectory("web", [".ts", ".tsx"]), ...scripts]),
];
for (const finding of findings) console.error(finding);
process.exitCode = findings.length > 0 ? 1 : 0;
