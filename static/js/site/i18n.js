/** Translation, on top of the catalogue script that Django serves. */

/** @typedef {Record<string, string | number>} Values */

/**
 * @type {{
 *   gettext(text: string): string,
 *   ngettext(one: string, many: string, count: number): string,
 *   interpolate(text: string, values: Values, named: boolean): string,
 * }}
 */
const catalogue = Reflect.get(globalThis, "django");

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return catalogue.interpolate(catalogue.gettext(text), values, true);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills the placeholder named `count`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return catalogue.interpolate(catalogue.ngettext(one, many, count), { count, ...values }, true);
}
