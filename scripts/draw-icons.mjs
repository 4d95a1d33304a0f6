// Draws the pictures in web/public from web/icon.svg and the avatars. Run it when either changes.
//
//   node scripts/draw-icons.mjs
import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { launch } from "../tests/web/browser/browser.mjs";

const inWeb = (path) => new URL(`../web/${path}`, import.meta.url);
const icon = readFileSync(inWeb("icon.svg"), "utf8");
const cards = /<rect width="64"[^>]*>(.*)<\/svg>/s.exec(icon)[1];
const art = await transform(readFileSync(inWeb("ui/avatar-art.ts"), "utf8"), { loader: "ts" });
const { FIGURES } = await import(`data:text/javascript,${encodeURIComponent(art.code)}`);

const scene = (width, height, body) =>
  `<svg viewBox="0 0 ${width} ${height}" stroke-linecap="round" stroke-linejoin="round">
    <rect width="100%" height="100%" fill="#14263f"/>${body}</svg>`;
const cardsAt = (x, y, scale) =>
  `<g transform="translate(${x} ${y}) scale(${scale}) translate(-31.500 -32.500)">${cards}</g>`;

function portrait({ ground, shapes }, x, y) {
  const paths = shapes.flatMap(([colour, d, width]) => {
    const paint = width ? `"none" stroke="${colour}" stroke-width="${width}"` : `"${colour}"`;
    return [1, -1].map((side) => `<path d="${d}" fill=${paint} transform="scale(${side} 1)"/>`);
  });
  return `<g transform="translate(${x} ${y}) scale(3) translate(0 -24)" clip-path="url(#round)">
    <circle cy="24" r="24" fill="${ground}"/>${paths.join("")}</g>`;
}

// Some chat apps cut a square from the middle, so the table is all within it.
const table = `<clipPath id="round"><circle cy="24" r="24"/></clipPath>
  <circle cx="600" cy="340" r="215" fill="#1f3b60" stroke="#e9c277" stroke-width="5"/>
  ${cardsAt(600, 345, 5.4)}${portrait(FIGURES.tiger, 600, 115)}
  ${portrait(FIGURES.panda, 405, 455)}${portrait(FIGURES.rabbit, 795, 455)}`;

const PICTURES = [
  ["icon-192", 192, 192, icon],
  ["icon-512", 512, 512, icon],
  // A launcher may cut away all but a circle of four fifths of the width.
  ["maskable-512", 512, 512, scene(64, 64, cardsAt(32, 32, 0.82))],
  // iOS rounds the corners itself, and would fill clear ones with black.
  ["apple-touch-icon", 180, 180, scene(64, 64, cardsAt(32, 32, 1))],
  ["preview", 1200, 630, scene(1200, 630, table)],
];

const browser = await launch();
const page = await browser.newPage();
for (const [name, width, height, svg] of PICTURES) {
  await page.setViewportSize({ width, height });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: `web/public/${name}.png`, omitBackground: true });
}
await browser.close();
