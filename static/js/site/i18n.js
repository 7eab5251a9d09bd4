/**
 * Marks texts for translation, and fills them in. The server puts each language's texts in place
 * of the English ones (mangala_site/assets/texts.py), so they must be plain strings in the call.
 */

/** @typedef {Record<string, string | number>} Values */

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills the placeholder named `count`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return gettext(count === 1 ? one : many, { count, ...values });
}
