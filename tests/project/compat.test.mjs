// The check of the oldest browsers notices what they lack, and lets through what they have.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkApis, checkSyntax } from "../../scripts/compat/scripts.mjs";
import { checkStyles } from "../../scripts/compat/styles.mjs";
import { lowerCss } from "../../web/lower-css.mjs";
import { scratchFolder } from "../support/server.mjs";

test("CSS that is too new is named, with a browser that lacks it and what to write", () => {
  for (const [css, said] of [
    ["a{inset:0 var(--x)}", /inset is not in Chrome 80.*Write top, right/],
    ["a{display:flex;gap:1em}", /gap in a flex box is not in Chrome 80/],
    ["a{display:flex;justify-content:end}", /end is not in Chrome 80.*flex-end/],
    ["a{aspect-ratio:1}", /aspect-ratio is not in .*iOS 14.5/],
    ["a{rotate:1deg}", /rotate is not in .*transform/],
    ["a{overflow:clip}", /clip is not in .*hidden/],
    ["a{overflow-wrap:anywhere}", /anywhere is not in Safari 14.1/],
    ["a{user-select:none}", /user-select is not in Safari 14.1/],
    ["a{height:100dvh}", /dvh is not in/],
    ["a{height:100vh;height:calc(100dvh - var(--x))}", /dvh is not in/],
    ["a{--x:1vh;--x:1dvh}", /dvh is not in/],
    ["a{color:color-mix(in srgb,red,blue)}", /color-mix\(\) is not in/],
    ["a{background:conic-gradient(red,blue)}", /conic-gradient\(\) is not in Firefox 78/],
    [":is(a,b) c{top:0}", /:is is not in Chrome 80/],
    ["a:has(b){top:0}", /:has is not in/],
    ["a:not(.b,.c){top:0}", /:not\(\) of more than one/],
    ["a:focus-visible{top:0}", /:focus-visible is not in/],
    ["@container (min-width:1em){a{top:0}}", /@container is not in/],
    ["@media (width<1em){a{top:0}}", /a range in @media is not in/],
    ["@supports not (aspect-ratio:1){a{aspect-ratio:1}}", /aspect-ratio is not in/],
  ]) {
    assert.match(checkStyles(css).join("\n"), said, css);
  }
});

test("CSS that is old, has a fallback or has been lowered passes", () => {
  for (const css of [
    'a{display:grid;gap:1em;align-content:start;content:":has(1dvh)"}',
    "a{height:100vh;height:100dvh}",
    "a{-webkit-user-select:none;user-select:none}",
    "@supports (aspect-ratio:1){a{aspect-ratio:1}}",
    lowerCss("a,b{display:flex;gap:0 1em;width:fit-content;overflow-wrap:anywhere}"),
    lowerCss("a:hover,a:focus-visible{top:0}"),
  ]) {
    assert.deepEqual(checkStyles(css), [], css);
  }
});

test("syntax that is too new is named", () => {
  for (const script of ["a ??= b", "class A { static { f() } }", "await f()", "f(/(?<=a)b/)"])
    assert.match(checkSyntax(script, "a.js").join(), /^a.js: syntax too new/, script);
  assert.deepEqual(checkSyntax("export const f = async (a) => ({ ...a, b: a ?? 1 })", "a.js"), []);
});

test("Web APIs that are too new are named, in sources and in bundles, unless tested for", () => {
  const planted = {
    "a.ts": ["export const f = (all: string[]) => all.at(-1);", /Array\.at is not in Chrome 80/],
    "b.ts": ['document.createElement("p").replaceChildren();', /Element\.replaceChildren is not/],
    "c.ts": ["AbortSignal.timeout(1);", /AbortSignal\.timeout is not/],
    "d.ts": ["export const { randomUUID } = crypto;", /Crypto\.randomUUID is not/],
    "e.ts": ['navigator.wakeLock.request("screen");', /Navigator\.wakeLock is not/],
    "f.ts": ['new RegExp("(?<!a)b");', /a lookbehind is not in Safari 14.1/],
    "g.tsx": ["export const a = <dialog />;", /<dialog> is not in Safari 14.1/],
    "h.js": ["export var a=b=>structuredClone(b)", /structuredClone is not/],
    "i.js": ['export var a=b=>Object.hasOwn(b,"c")', /Object\.hasOwn is not/],
    "j.js": ['export var a=b=>String(b).replaceAll("c","d")', /String\.replaceAll is not/],
    "k.ts": ['navigator.wakeLock?.request("screen");', /^$/],
    "l.ts": ['if ("vibrate" in navigator) navigator.vibrate(1);', /^$/],
    "m.ts": ["export const at = { at: 1 }.at + [1].flat().length;", /^$/],
  };
  const folder = scratchFolder();
  for (const [name, [text]] of Object.entries(planted)) writeFileSync(join(folder, name), text);
  const findings = checkApis(Object.keys(planted).map((name) => join(folder, name)));
  for (const [name, [text, said]] of Object.entries(planted))
    assert.match(findings.filter((line) => line.includes(`/${name}:1:`)).join(), said, text);
});
