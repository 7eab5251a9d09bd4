/** Names whatever Safari 15.0 or Chrome 96 lacks. Usage: node scripts/floor/check.js [folder…] */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EXCUSED } from "./excused.js";
import { usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { data, lacking } from "./support.js";

const folders = process.argv.length > 2 ? process.argv.slice(2) : ["static", "templates"];
const paths = folders.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
);
const ending = (suffix) => paths.filter((path) => path.endsWith(suffix));
const inWorker = (path) => /\bworker\b/.test(path);

function usesInMarkup(source) {
  return source.split("\n").flatMap((text, index) =>
    [...text.matchAll(/<([a-z]\w*)([^>]*)/g)].flatMap(([, tag, rest]) => {
      const names = rest.replace(/"[^"]*"|{[%{].*?[%}]}/g, " ").match(/[\w-]+/g) ?? [];
      const features = names.map((name) =>
        name in data.html.global_attributes
          ? `global_attributes.${name}`
          : `elements.${tag}.${name}`,
      );
      return [`elements.${tag}`, ...features].map((each) => ({
        feature: `html.${each}`,
        line: index + 1,
      }));
    }),
  );
}

function read(suffix, usesIn) {
  return ending(suffix).flatMap((path) =>
    usesIn(readFileSync(path, "utf8")).map((use) => ({ path, ...use })),
  );
}

function complaint({ path, line, feature, prefix, fatal }) {
  // A script that asks for an unknown selector throws, where a stylesheet only skips it.
  const selector = feature.match(/^selector :(.+)/)?.[1];
  const browsers = lacking(selector ? `css.selectors.${selector}` : feature, prefix);
  if (!browsers.length)
    return /^\w+\./.test(feature) || selector ? [] : `${path}:${line}: ${feature}`;
  const excused = EXCUSED.some(
    ([name, where = ""]) => `${feature}.`.startsWith(`${name}.`) && path.includes(where),
  );
  if (excused && !fatal) return [];
  const advice = excused ? ", and spoils the selectors beside it" : "";
  return `${path}:${line}: ${feature} needs ${browsers.join(", ")}${advice}`;
}

const complaints = [
  ...read(".css", usesInStyles),
  ...read(".html", usesInMarkup),
  ...usesInScripts(
    ending(".js").filter((path) => !inWorker(path)),
    "dom",
  ),
  ...usesInScripts(ending(".js").filter(inWorker), "webworker"),
].flatMap(complaint);
for (const line of new Set(complaints)) console.log(line);
process.exitCode = complaints.length ? 1 : 0;
