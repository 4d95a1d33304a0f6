// Finds in built CSS what one of our oldest browsers lacks.
import postcss from "postcss";
import { NO_FLEX_GAP } from "../../web/lower-css.mjs";
import { DATA, entry, finding, lacking } from "./data.mjs";

const { properties, selectors, types, "at-rules": atRules } = DATA.css;

/** Niceties: where one is missing, all can still be seen and used. */
const HARMLESS =
  /^(-webkit-|-moz-|accent-color|color-scheme|cursor|forced-color-adjust|hyphens|overscroll-behavior|print-color-adjust|scrollbar-|text-size-adjust|text-underline-offset|text-decoration-thickness|text-wrap|user-select: all)/;

const ADVICE = [
  [/^inset/, "Write top, right, bottom and left; the build does so only where there is no var()."],
  [/^(margin|padding|border)-(inline|block)/, "Name the sides: left and right, or top and bottom."],
  [/^aspect-ratio/, "Give a width and a height, or padding-top as a percentage."],
  [/^(translate|rotate|scale)$/, "Write it as a function in transform."],
  [/^overflow.*: clip/, "Write hidden."],
  [/^(align|justify|place)-.*: (start|end)/, "In a flex box, write flex-start or flex-end."],
  [/^:(is|where|not)/, "Write each selector out, as in `a, b` or `:not(a):not(b)`."],
  [/^:has/, "Set a class from the component."],
  [/^the unit [dsl]v/, "Put the same property with vh, vw or % just before it, and use no var()."],
  [/^(color-mix|light-dark|ok|lab|lch|hwb)/, "Write the colour as hex or rgba()."],
  [/^@container/, "Use @media, or a class from the component."],
  [/^gap in a flex/, "The build lowers it only for elements; give this one margins."],
  [/./, "Put an older value of the property just before it, or put it under @supports."],
];

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
const FUNCTION_KINDS = ["color", "gradient", "image", "basic-shape", "easing-function"];

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const withoutText = (text) => text.replace(/"[^"]*"|'[^']*'|url\([^)]*\)|--[\w-]+|#\w+/g, "");
const squeezed = (text) => text.replace(/\s/g, "");

function* valueFeatures({ prop, value }) {
  const bare = withoutText(value);
  for (const name of all(bare, /([a-z][\w-]*)\(/g)) {
    const kinds = [types, ...FUNCTION_KINDS.map((kind) => types[kind]), properties[prop]];
    yield [`${name}()`, kinds.map((kind) => entry(kind, name)).find(Boolean)];
  }
  for (const unit of all(bare, /(?<![\w-])-?[\d.]+([a-z]+)/g)) {
    const key = UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? unit;
    yield [`the unit ${unit}`, entry(types.length, key)];
  }
  for (const word of all(bare, /(?<![\w.-])([a-z][\w-]*)(?![\w(-])/g)) {
    yield [`${prop}: ${word}`, entry(properties, prop, word) ?? entry(types.global_keywords, word)];
  }
}

function* selectorFeatures(selector) {
  const bare = withoutText(selector);
  for (const name of all(bare, /:([a-z][\w-]*)/g)) yield [`:${name}`, entry(selectors, name)];
  if (/:not\([^)]*[,\s>+~]|:not\([^)]+[.[]/.test(bare))
    yield [":not() of more than one simple selector", selectors.not.selector_list];
  if (bare.includes("&")) yield ["nesting", selectors.nesting];
}

function* atRuleFeatures({ name, params }) {
  yield [`@${name}`, entry(atRules, name)];
  if (name !== "media") return;
  for (const word of all(params, /\((?:min-|max-)?([a-z-]+)/g))
    yield [`@media (${word})`, entry(atRules.media, word)];
  if (/[<>]/.test(params)) yield ["a range in @media", atRules.media.range_syntax];
}

/** Whether `node` stands under an `@supports` that names the feature. */
function isAskedFor(node, name) {
  const word = name.replace(/^the unit |\(\)$|^.*: /g, "");
  for (let at = node.parent; at; at = at.parent) {
    if (at.name === "supports" && !/^not\b/.test(at.params) && at.params.includes(word))
      return true;
  }
  return false;
}

const siblings = (declaration) => declaration.parent.nodes;
const isFlex = (rule) => rule.some(({ prop, value }) => prop === "display" && /flex/.test(value));

/** A browser skips a value that it does not know, unless var() hides it until too late. */
function hasOlderValue(declaration) {
  if (/^--/.test(declaration.prop) || declaration.value.includes("var(")) return false;
  return siblings(declaration).find(({ prop }) => prop === declaration.prop) !== declaration;
}

/** Each condition of an `@supports`, followed by each selector that it styles in another way. */
function fallbacksIn(root) {
  const fallbacks = new Set();
  root.walkAtRules("supports", (block) =>
    block.walkDecls((declaration) => {
      if (squeezed(block.params).includes(squeezed(`(${declaration})`))) return;
      for (const selector of declaration.parent.selectors ?? [])
        fallbacks.add(squeezed(block.params + selector));
    }),
  );
  return fallbacks;
}

/** The data speaks of flex boxes. Grids have known these values from their first day. */
const isGridAlignment = ({ prop, value, parent }) =>
  /^(align|justify|place)-/.test(prop) && /^(start|end)$/.test(value) && !isFlex(parent);

export function checkStyles(text) {
  const root = postcss.parse(text);
  const fallbacks = fallbacksIn(root);
  const isLowered = (rule, condition, tail = "") =>
    rule.selectors?.every((selector) => fallbacks.has(squeezed(condition + selector + tail)));
  const findings = new Set();
  const check = (node, place, features, hasPrefixed) => {
    for (const [name, feature] of features) {
      const browsers = lacking(feature, hasPrefixed);
      if (browsers.length === 0 || isAskedFor(node, name)) continue;
      const [, advice] = ADVICE.find(([pattern]) => pattern.test(name));
      findings.add(finding(place, name, browsers, advice));
    }
  };

  root.walkAtRules((rule) => check(rule, `@${rule.name} ${rule.params}`, atRuleFeatures(rule)));
  root.walkRules((rule) => check(rule, rule.selector, selectorFeatures(rule.selector)));
  root.walkDecls((declaration) => {
    const { prop, value, parent } = declaration;
    if (HARMLESS.test(`${prop}: ${value}`) || isLowered(parent, `not (${prop}: ${value})`)) return;
    const features = [[prop, entry(properties, prop)]];
    if (!hasOlderValue(declaration) && !isGridAlignment(declaration))
      features.push(...valueFeatures(declaration));
    if (
      /^(row-|column-)?gap$/.test(prop) &&
      isFlex(parent) &&
      !isLowered(parent, NO_FLEX_GAP, "> *")
    )
      features.push(["gap in a flex box", properties.gap.flex_context]);
    const hasPrefixed = (prefix) =>
      siblings(declaration).some(
        (other) => other.prop === prefix + prop || other.value === prefix + value,
      );
    check(declaration, `${parent.selector} { ${declaration} }`, features, hasPrefixed);
  });
  return [...findings];
}
