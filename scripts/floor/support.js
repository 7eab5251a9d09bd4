/** What MDN's compatibility data says of the oldest browsers that the site supports. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari: 15, safari_ios: 15, chrome: 96, chrome_android: 96 };

/** @param {string} feature Such as "css.properties.translate". */
export function entryOf(feature) {
  return feature.split(".").reduce((entry, key) => entry?.[key], data);
}

/**
 * The browsers of the floor that lack a feature, each with the version that brought it.
 * @param {string} feature
 * @param {string} [prefix] A vendor's prefix that the source also spells it with.
 */
export function lacking(feature, prefix) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  return Object.entries(FLOOR).flatMap(([browser, oldest]) => {
    const ways = [support[browser]]
      .flat()
      .filter(
        (way) => !way.flags && !way.alternative_name && (!way.prefix || way.prefix === prefix),
      );
    const works = (way) =>
      version(way.version_added) <= oldest &&
      !way.partial_implementation &&
      oldest < version(way.version_removed);
    if (ways.some(works)) return [];
    const since = Math.min(
      ...ways.map((way) => version(way.version_added)).filter((v) => v > oldest),
    );
    return [`${browser} ${since < Infinity ? since : "never"}`];
  });
}

/** @param {string | false | undefined} text Such as "15.4", "≤37" or "preview". */
function version(text) {
  return Number.parseFloat(String(text).replace("≤", "")) || Infinity;
}
