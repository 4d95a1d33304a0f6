// Adds to a style sheet what the oldest browsers need and esbuild does not write. It all stands
// under `@supports not`, so a newer browser applies none of it.
import postcss from "postcss";

/** `@supports` cannot ask for gaps in flex boxes. One of these came with them in every engine. */
export const NO_FLEX_GAP = "not ((inset: 0) or (appearance: none))";

/**
 * Margins in place of gaps, from what `tellChildren` says of each element's parent. They weigh as
 * little as a tag's name, so a margin that a class sets is kept. An icon that is an only child
 * has bare text on one side or the other.
 */
export const GAP_MARGINS = `@supports ${NO_FLEX_GAP} {
  *, ::before { --_flex: 0; --_down: 0; --_wrap: 0; --_x: 0px; --_y: 0px; --_before: 0; --_after: 1 }
  :last-child { --_after: 0 }
  svg:only-child { --_before: 0.5; --_after: 0.5 }
  html *, ::before {
    margin:
      calc(var(--_flex) * (var(--_down) * var(--_before) + var(--_wrap) / 2) * var(--_y))
      calc(var(--_flex) * (1 - var(--_down)) * var(--_after) * var(--_x))
      calc(var(--_flex) * (var(--_down) * var(--_after) + var(--_wrap) / 2) * var(--_y))
      calc(var(--_flex) * (1 - var(--_down)) * var(--_before) * var(--_x));
  }
}`;

const length = (value) => (/^(0|normal)$/.test(value) ? "0px" : value);
const flag = (pattern, value) => Number(pattern.test(value));

const TOLD_TO_CHILDREN = {
  display: (value) => /flex|grid|block/.test(value) && { flex: flag(/flex/, value) },
  "flex-direction": (value) => ({ down: flag(/column/, value) }),
  "flex-wrap": (value) => ({ wrap: flag(/\bwrap/, value) }),
  "flex-flow": (value) => ({ down: flag(/column/, value), wrap: flag(/\bwrap/, value) }),
  "row-gap": (value) => ({ y: length(value) }),
  "column-gap": (value) => ({ x: length(value) }),
  gap(value) {
    const [y, x = y] = postcss.list.space(value).map(length);
    return { y, x };
  },
};

/** `a { gap: 1em }` becomes `a > *, a::before { --_y: 1em; --_x: 1em }`, so both cascade alike. */
function tellChildren(rule) {
  const parents = rule.selectors.filter((selector) => !/::|:focus-visible/.test(selector));
  const told = rule.nodes.flatMap(({ prop, value }) =>
    Object.entries(TOLD_TO_CHILDREN[prop]?.(value) || {}),
  );
  if (parents.length === 0 || told.length === 0) return rule.remove();
  rule.selectors = parents.flatMap((selector) => [`${selector} > *`, `${selector}::before`]);
  rule.removeAll();
  for (const [name, value] of told) rule.append({ prop: `--_${name}`, value: `${value}` });
}

const supports = (params) => postcss.atRule({ name: "supports", params });

function lowerFlexGap(root) {
  const copy = root.clone();
  copy.walkAtRules((rule) => {
    if (!/^(media|supports)$/.test(rule.name)) rule.remove();
  });
  copy.walkRules((rule) => void tellChildren(rule));
  root.append(supports(NO_FLEX_GAP).append(...copy.nodes));
}

/** A browser drops a whole rule for one unknown selector. Fingers get no ring for each tap. */
function lowerFocusVisible(root) {
  const rules = [];
  root.walkRules(/:focus-visible/, (rule) => rules.push(rule));
  for (const rule of rules) {
    const ringed = rule.selectors.filter((selector) => selector.includes(":focus-visible"));
    const others = rule.selectors.filter((selector) => !ringed.includes(selector));
    const focused = ringed.map((selector) => selector.replaceAll(":focus-visible", ":focus"));
    const withMouse = postcss.atRule({ name: "media", params: "(hover: hover)" });
    rule.replaceWith(
      ...(others.length > 0 ? [rule.clone({ selectors: others })] : []),
      supports("selector(:focus-visible)").append(rule.clone({ selectors: ringed })),
      supports("not selector(:focus-visible)").append(
        withMouse.append(rule.clone({ selectors: focused })),
      ),
    );
  }
}

/** Older spellings of a declaration. */
const OLDER = [
  {
    prop: /^overflow-wrap$/,
    value: "anywhere",
    older: { prop: "word-break", value: "break-word" },
  },
  { prop: /width$/, value: "fit-content", older: { value: "-moz-fit-content" } },
];

function lowerValues(root) {
  const found = [];
  for (const { prop, value, older } of OLDER)
    root.walkDecls(prop, (each) => void (each.value === value && found.push([each, older])));
  for (const [declaration, older] of found) {
    const rule = declaration.parent;
    const twin = rule.clone().removeAll().append(declaration.clone(older));
    rule.after(supports(`not (${declaration.prop}: ${declaration.value})`).append(twin));
  }
}

export function lowerCss(text, from) {
  const root = postcss.parse(text, { from });
  lowerFlexGap(root);
  lowerValues(root);
  lowerFocusVisible(root);
  return root.toString();
}
