/**
 * Plain HTTP, as on a classroom network, has no clipboard API, so the text must be selected too.
 * @param {string} text
 * @returns {Promise<boolean>} False if the visitor has to copy the selection themselves.
 */
export function copySelected(text) {
  return (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
}
