/** The features that a stylesheet uses, by their names in the compatibility data. */

import { generate, parse, walk } from "css-tree";
import { data } from "./support.js";

const UNITS = [
  [/^cq(w|h|i|b|min|max)$/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
const COLOURS = /^(rgba?|hsla?)$/;
const TYPES = typesByName(data.css.types, "css.types");

/** @returns {Map<string, string>} Where each function is, such as "color-mix" under "color". */
function typesByName(types, path) {
  const names = Object.keys(types).filter((name) => name !== "__compat");
  return new Map([
    ...names.flatMap((name) => [...typesByName(types[name], `${path}.${name}`)]),
    ...names.map((name) => [name, `${path}.${name}`]),
  ]);
}

/**
 * What is inside `@supports` is left out, since an older browser skips it.
 * @param {string} source
 */
export function usesInStyles(source) {
  const uses = [];
  const onParseError = (error) =>
    uses.push({ feature: error.message, line: error.line, fatal: true });
  walk(
    parse(source, { positions: true, parseCustomProperty: true, onParseError }),
    function (node) {
      if (node.type === "Atrule" && node.name === "supports") return walk.skip;
      for (const feature of featuresOf(node, this)) {
        const { line } = node.loc.start;
        uses.push({
          feature,
          line,
          prefix: prefixBeside(this, node),
          fatal: spoilsList(this, node),
        });
      }
    },
  );
  return uses;
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^m(in|ax)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
    case "NestingSelector":
      return rule ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      if (COLOURS.test(node.name) && node.children.first?.name === "from") {
        return ["css.types.color.rgb.relative_syntax"];
      }
      return [TYPES.get(node.name) ?? []].flat();
    case "Dimension": {
      const family = UNITS.find(([units]) => units.test(node.unit));
      return [`css.types.length.${family?.[1] ?? node.unit}`];
    }
    default:
      return [];
  }
}

function prefixBeside({ block, declaration }, node) {
  const { property } = declaration ?? node;
  const twinned = block?.children.some((other) => other.property === `-webkit-${property}`);
  return twinned ? "-webkit-" : undefined;
}

/** A browser that doesn't know one selector of a list drops the others too, unless in `:is()`. */
function spoilsList({ rule, function: within }, node) {
  if (!node.type.startsWith("Pseudo") || within?.name === "is") return false;
  return rule.prelude.children.some((selector) => !generate(selector).includes(`:${node.name}`));
}
