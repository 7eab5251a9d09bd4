/** The features that scripts use. TypeScript says whose member each name is. */

import ts from "typescript";
import { entryOf } from "./support.js";

const PATTERNS = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\/\w*v\w*$/, "javascript.builtins.RegExp.unicodeSets"],
];
const NEWER_SELECTORS = /:(has|modal|focus-visible|popover-open|user-invalid|open)\b/g;

/**
 * @param {string[]} paths
 * @param {string} globals TypeScript's name for where they run: "dom" or "webworker".
 */
export function usesInScripts(paths, globals) {
  const lib = ["esnext", globals, `${globals}.iterable`].map((name) => `lib.${name}.d.ts`);
  const { ESNext } = ts.ScriptTarget;
  const options = { allowJs: true, strict: true, target: ESNext, module: ESNext, lib, types: [] };
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  return paths.flatMap((path) => {
    const [file, uses] = [program.getSourceFile(path), []];
    const visit = (node) => {
      for (const feature of [...syntaxOf(node), ...namesOf(node, checker)]) {
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        uses.push({ path, line, feature });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return uses;
  });
}

function syntaxOf(node) {
  if (ts.isClassStaticBlockDeclaration(node)) {
    return ["javascript.classes.static.initialization_blocks"];
  }
  if (ts.isImportAttributes(node)) return ["javascript.statements.import.import_attributes"];
  if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) {
    return ["javascript.operators.await.top_level"];
  }
  if (ts.isRegularExpressionLiteral(node)) {
    return PATTERNS.filter(([pattern]) => pattern.test(node.text)).map(([, feature]) => feature);
  }
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
    return [...node.text.matchAll(NEWER_SELECTORS)].map(([, name]) => `selector :${name}`);
  }
  return [];
}

function namesOf(node, checker) {
  if (!ts.isIdentifier(node)) return [];
  const { parent, text } = node;
  const isKey = parent.name === node && ts.isObjectLiteralExpression(parent.parent);
  if (isKey) return isAnimated(parent, checker) ? [`css.properties.${dashed(text)}`] : [];
  const symbol = ts.isObjectBindingPattern(parent.parent)
    ? checker.getTypeAtLocation(parent.parent).getNonNullableType().getProperty(text)
    : checker.getSymbolAtLocation(node);
  const builtIn = (symbol?.declarations ?? []).filter((each) =>
    /\/lib\.[\w.]+\.d\.ts$/.test(each.getSourceFile().fileName),
  );
  return [
    ...new Set(builtIn.flatMap((declaration) => featureOf(declaration, node, checker) ?? [])),
  ];
}

function featureOf(declaration, node, checker) {
  const { text: name, parent } = node;
  const owner = ts.findAncestor(declaration.parent, (each) => each.name)?.name.text;
  if (owner === "CSSStyleDeclaration" && !entryOf(`api.${owner}.${name}`)) {
    return `css.properties.${dashed(name)}`;
  }
  // A mixin's members are listed under the interfaces that have them.
  const receiver = parent.name === node && parent.expression;
  const type = receiver && checker.getTypeAtLocation(receiver).getNonNullableType();
  const owners = owner ? [owner.replace(/^Readonly|Constructor$/g, ""), ...lineage(type)] : [];
  const paths = owners.flatMap((each) =>
    ["api", "javascript.builtins", "javascript.builtins.Intl"].flatMap((root) =>
      [name, `${name}_static`].map((key) => `${root}.${each}.${key}`),
    ),
  );
  if (!owner || owner.startsWith("Window")) {
    paths.push(`api.${name}`, `javascript.builtins.${name}`, `api.Window.${name}`);
  }
  return paths.find(entryOf);
}

function lineage(type) {
  return type?.symbol ? [type.symbol.name, ...(type.getBaseTypes() ?? []).flatMap(lineage)] : [];
}

/** Whether a key is in a keyframe, where it names a CSS property. */
function isAnimated({ parent: literal }, checker) {
  const type = checker.getContextualType(literal);
  return type !== undefined && /Keyframe\b|Keyframes\b/.test(checker.typeToString(type));
}

function dashed(name) {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
