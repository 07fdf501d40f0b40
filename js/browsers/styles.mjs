/**
 * Finds what an old browser lacks in a built style sheet, after esbuild has flattened its nesting
 * and added prefixes. Whatever is inside `@supports` is allowed.
 */

import { generate, parse, walk } from "css-tree";
import { complaints, mdn } from "./oldest.mjs";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** A browser that lacks one of these skips it, and the page only looks a little plainer. */
const COSMETIC = [
  "-webkit-tap-highlight-color",
  "cursor",
  "forced-color-adjust",
  "forced-colors",
  "scrollbar-color",
  "scrollbar-width",
  "text-wrap",
];

const UNIT_GROUPS = {
  cq: "container_query_length_units",
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
};

/** MDN's entry for a function, which may be under its type, as `color-mix` is under `color`. */
const functionEntry = (name) =>
  [types, ...Object.values(types)].map((group) => group[name]).find(Boolean);

/** The name and MDN's entry of what one node of the syntax tree uses, if it uses anything. */
function featureOf(node, { declaration, atrule }) {
  const { type, name, unit, property } = node;
  switch (type) {
    case "Atrule":
      return [`@${name}`, atRules[name]];
    case "Feature":
      return [name, atRules[atrule.name]?.[name]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      // Each engine has its own name for some parts, such as a slider's thumb.
      return name.startsWith("-") ? null : [`:${name}`, selectors[name]];
    case "Declaration":
      return [property, properties[property]];
    case "FeatureRange":
      return atrule.name === "media" ? ["a range such as <", atRules.media.range_syntax] : null;
    case "Identifier":
      // esbuild writes `(width < 600px)` with a `not` that came as late as `<` itself.
      if (!declaration && atrule?.name === "media" && ["not", "or"].includes(name)) {
        return [`${name} in a media query (write min- or max-)`, atRules.media.or_syntax];
      }
      return [`${declaration?.property}: ${name}`, properties[declaration?.property]?.[name]];
    case "Function":
      return [`${name}()`, functionEntry(name)];
    case "Dimension":
      return [`the unit ${unit}`, types.length[UNIT_GROUPS[unit.slice(0, 2)] ?? unit]];
    case "Operator": {
      const isAltText = declaration?.property === "content" && node.value === "/";
      return isAltText ? ["the text after / in content", properties.content.alt_text] : null;
    }
    default:
      return null;
  }
}

/** Whether esbuild has put a prefixed twin beside a declaration, as it does for `user-select`. */
const hasPrefixedTwin = ({ property }, block) =>
  block.children.some((other) => other.property === `-webkit-${property}`);

/** A sentence for each feature of the sheet that the browsers lack. */
export function lintStyles(name, css, browsers) {
  const uses = [];
  walk(parse(css, { parseCustomProperty: true }), function visit(node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (COSMETIC.includes(node.property ?? node.name)) return walk.skip;
    if (node.type === "Declaration" && hasPrefixedTwin(node, this.block)) return walk.skip;
    const use = featureOf(node, this);
    const rule = node.type === "Atrule" ? node : (this.rule ?? this.atrule);
    if (use)
      uses.push([`${name}, at ${rule.prelude ? generate(rule.prelude) : rule.name}`, ...use]);
  });
  return complaints(uses, browsers);
}
