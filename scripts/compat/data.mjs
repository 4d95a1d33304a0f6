// MDN's compatibility data, asked about our oldest browsers.
import { createRequire } from "node:module";
import { OLDEST } from "../../web/browsers.mjs";

export const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The entry under `keys`, which may be any words from the code. */
export function entry(from, ...keys) {
  return keys.reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), from);
}

function reached(release, version) {
  const number = /\d.*/.exec(release)?.[0];
  return Boolean(number) && number.localeCompare(version, "en", { numeric: true }) <= 0;
}

/** Partial support counts: most of it is about corners such as the shape of an outline. */
function lacks(feature, browser, hasPrefixed) {
  return ![feature.__compat.support[browser] ?? []]
    .flat()
    .filter(({ flags, alternative_name }) => !flags && !alternative_name)
    .filter(({ prefix }) => !prefix || hasPrefixed(prefix))
    .filter(({ version_removed }) => !reached(version_removed, OLDEST[browser]))
    .some(({ version_added }) => reached(version_added, OLDEST[browser]));
}

/** Those of our browsers that lack `feature`. `hasPrefixed` says whether a prefixed twin is there. */
export function lacking(feature, hasPrefixed = () => false) {
  if (!feature?.__compat) return [];
  return Object.keys(OLDEST).filter((browser) => lacks(feature, browser, hasPrefixed));
}

export function finding(place, name, browsers, advice) {
  const names = browsers.map((browser) => `${DATA.browsers[browser].name} ${OLDEST[browser]}`);
  return `${place}: ${name} is not in ${names.join(", ")}. ${advice}`;
}
