/** The oldest browsers that each bundle must run in, and what MDN's data says that they lack. */

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/table.md states these, and the room's two pages turn older browsers away.
/** The first versions that have the unit `dvh`. */
export const FOR_PHONES = { safari_ios: "15.4", safari: "15.4", chrome: "108", firefox: "101" };
/** The first versions that have container queries too. */
export const FOR_COMPUTERS = { safari_ios: "16", safari: "16", chrome: "108", firefox: "110" };

export const esbuildTarget = (browsers) =>
  Object.entries(browsers).map(([name, version]) => name.replace("safari_", "") + version);

const isAtMost = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function holdsFor(version, { version_added, version_removed, flags, prefix, alternative_name }) {
  if (!version_added || flags || prefix || alternative_name) return false;
  const isRemoved = version_removed && isAtMost(version_removed, version);
  return isAtMost(version_added, version) && !isRemoved;
}

/** The browsers that lack a feature of MDN's data, as in ["safari 15.4"]. */
export function lacking(feature, browsers) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(browsers)
    .filter(([name, version]) => ![support[name]].flat().some((span) => holdsFor(version, span)))
    .map(([name, version]) => `${name} ${version}`);
}

/** A sentence for each of the `[where, name, feature]` that a browser lacks, without repeats. */
export function complaints(uses, browsers) {
  const sentences = uses.flatMap(([where, name, feature]) => {
    const missing = lacking(feature, browsers);
    return missing.length ? [`${where}: ${name} is missing from ${missing.join(", ")}.`] : [];
  });
  return [...new Set(sentences)];
}
