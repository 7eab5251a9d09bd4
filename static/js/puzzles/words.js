import { pageData } from "../site/dom.js";

/** @type {Record<string, string>} */
const words = pageData("data").words;

/**
 * One of the texts that the page came with, already translated.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function word(name, values = {}) {
  return words[name].replace(/%\((\w+)\)s/g, (_, key) => String(values[key]));
}
