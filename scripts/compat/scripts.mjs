// Finds in scripts what one of our oldest browsers lacks. TypeScript says which interface each
// name belongs to: for all of our own code, and for as much of a bundle as it can infer.
import { relative } from "node:path";
import { transformSync } from "esbuild";
import ts from "typescript";
import { ESBUILD_TARGET } from "../../web/browsers.mjs";
import { DATA, entry, finding, lacking } from "./data.mjs";

const { builtins, regular_expressions: patterns } = DATA.javascript;

/** No touch comes where there are no touch events, and signals only offer `using` a method. */
const HARMLESS = /^(ontouch|Symbol\.dispose$)/;

const PATTERN_FEATURES = [
  [/\(\?<[=!]/, "a lookbehind", patterns.lookbehind_assertion],
  [/\(\?[ims-]+:/, "a modifier in a pattern", patterns.modifier],
];
const FLAG_FEATURES = { d: builtins.RegExp.hasIndices, v: builtins.RegExp.unicodeSets };

/** Syntax is too new if esbuild would write it otherwise for our browsers. */
export function checkSyntax(text, place) {
  const print = (target) => transformSync(text, { target, logLevel: "silent" }).code.split("\n");
  let example;
  try {
    const lowered = new Set(print(ESBUILD_TARGET));
    example = print("esnext").find((line) => !lowered.has(line));
  } catch (error) {
    example = error.errors[0].text;
  }
  if (!example) return [];
  return [`${place}: syntax too new for ${ESBUILD_TARGET.join(", ")}: ${example.trim()}`];
}

/** The names of a type and of all that it extends. */
function lineage(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => lineage(checker, each));
  const apparent = checker.getApparentType(type);
  const declared = apparent.target ?? apparent;
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  const name = apparent.symbol?.name.replace(/^Readonly|Constructor$/, "");
  return [...(name ? [name] : []), ...bases.flatMap((base) => lineage(checker, base))];
}

const interfaceNamed = (name) =>
  entry(
    /Array$/.test(name) && name !== "Array" ? { [name]: builtins.TypedArray } : builtins,
    name,
  ) ??
  entry(DATA.api, name) ??
  entry(builtins.Intl, name);

const globalNamed = (name) =>
  entry(DATA.api.Window, name) ?? entry(DATA.api, name) ?? entry(builtins, name);

function isBuiltIn(program, symbol) {
  const isInLibrary = (node) => program.isSourceFileDefaultLibrary(node.getSourceFile());
  return symbol?.declarations?.some(isInLibrary);
}

function* memberFeatures(program, owner, name) {
  const checker = program.getTypeChecker();
  const type = checker.getNonNullableType(checker.getTypeAtLocation(owner));
  if (!isBuiltIn(program, checker.getApparentType(type).getProperty(name))) return;
  const kinds = lineage(checker, type);
  const spelled = ts.isIdentifier(owner) ? [owner.text] : [];
  for (const kind of [...kinds, ...spelled]) {
    const from = interfaceNamed(kind);
    const member = entry(from, name) ?? entry(from, `${name}_static`);
    const feature = member ?? (kind === "Window" && globalNamed(name));
    // Where the whole interface is missing, what counts is the way to it.
    if (feature) return yield [name, `${kind}.${name}`, feature, lacking(from)];
  }
}

function* patternFeatures(source, flags) {
  for (const [pattern, name, feature] of PATTERN_FEATURES)
    if (pattern.test(source)) yield [null, name, feature];
  for (const flag of flags) yield [null, `the flag ${flag}`, FLAG_FEATURES[flag]];
}

function* markupFeatures(node) {
  const tag = node.tagName.getText();
  if (!/^[a-z]/.test(tag)) return;
  const element = entry(DATA.html.elements, tag);
  yield [null, `<${tag}>`, element];
  for (const attribute of node.attributes.properties.filter(ts.isJsxAttribute)) {
    const name = attribute.name.getText().toLowerCase();
    // Attributes are mostly hints, which a browser may ignore. These two change what can be used.
    if (/^(inert|popover)$/.test(name)) yield [name, name, DATA.html.global_attributes[name]];
    if (name.startsWith("on"))
      yield [name, name, entry(DATA.api.Element, `${name.slice(2)}_event`)];
  }
}

/** Yields [the word that a test for it names, what to call it, its data, browsers to pass over]. */
function* featuresOf(program, node) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(node)) {
    yield* memberFeatures(program, node.expression, node.name.text);
  } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
    yield* memberFeatures(program, parent, (node.propertyName ?? node.name).getText());
  } else if (ts.isIdentifier(node) && parent.name !== node && globalNamed(node.text)) {
    if (isBuiltIn(program, program.getTypeChecker().getSymbolAtLocation(node)))
      yield [node.text, node.text, globalNamed(node.text)];
  } else if (ts.isRegularExpressionLiteral(node)) {
    yield* patternFeatures(node.text, /\w*$/.exec(node.text)[0]);
  } else if (ts.isCallOrNewExpression(node) && node.expression.getText() === "RegExp") {
    const [source, flags] = node.arguments ?? [];
    yield* patternFeatures(
      source?.getText() ?? "",
      flags && ts.isStringLiteral(flags) ? flags.text : "",
    );
  } else if (ts.isJsxOpeningLikeElement(node)) {
    yield* markupFeatures(node);
  }
}

/** The name that `node` tests for, as in `"share" in navigator` or `navigator.share?.()`. */
function testedName(node) {
  // The build writes `a.b?.()` as `(c = a.b) == null ? ...`.
  const isKept = ts.isAssignmentExpression(node.parent) && node.parent.right === node;
  const value =
    isKept && ts.isParenthesizedExpression(node.parent.parent) ? node.parent.parent : node;
  const { parent } = value;
  const operator = ts.isBinaryExpression(parent) && parent.left === value && parent.operatorToken;
  if (ts.isStringLiteralLike(node)) return operator.kind === ts.SyntaxKind.InKeyword && node.text;
  if (ts.isIdentifier(node)) return ts.isTypeOfExpression(parent) && node.text;
  if (!ts.isPropertyAccessExpression(node)) return false;
  const isCondition =
    ts.isTypeOfExpression(parent) ||
    parent.condition === value ||
    parent.operator === ts.SyntaxKind.ExclamationToken ||
    (parent.expression === value && (parent.questionDotToken || ts.isIfStatement(parent))) ||
    (operator && /^(&&|\|\||\?\?)$/.test(operator.getText())) ||
    (operator &&
      /^(null|undefined|void 0)$/.test(parent.right.getText()) &&
      operator.getText() !== "=");
  return isCondition && node.name.text;
}

function* nodesOf(root) {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node !== root) yield node;
    ts.forEachChild(node, (child) => void (ts.isTypeNode(child) || waiting.push(child)));
  }
}

function checkFile(program, file) {
  const nodes = [...nodesOf(file)].reverse();
  const tested = new Set(nodes.map(testedName));
  if (tested.has("canShare")) tested.add("share");
  return nodes.flatMap((node) =>
    [...featuresOf(program, node)].flatMap(([word, name, feature, passedOver = []]) => {
      const browsers = lacking(feature).filter((browser) => !passedOver.includes(browser));
      if (browsers.length === 0 || tested.has(word) || HARMLESS.test(name)) return [];
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      const test = `, or test for it in this file with \`"${word}" in ...\` or \`${word}?.\``;
      const advice = `Use an older way${word ? test : ""}.`;
      return finding(`${relative(".", file.fileName)}:${line + 1}`, name, browsers, advice);
    }),
  );
}

/** A name may be used anywhere in a file that tests for it. */
export function checkApis(paths) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.ReactJSX,
    jsxImportSource: "preact",
    types: [],
  });
  program.getTypeChecker(); // gives the nodes their parents
  return [...new Set(paths.flatMap((path) => checkFile(program, program.getSourceFile(path))))];
}
