/**
 * Keeps a form's `data-chosen-<name>` true, so that a stylesheet can hide what doesn't apply.
 * @param {Element} form
 */
export function mirrorChoices(form) {
  const update = () => {
    for (const radio of form.querySelectorAll("[type=radio]:checked")) {
      const { name, value } = /** @type {HTMLInputElement} */ (radio);
      form.setAttribute(`data-chosen-${name}`, value);
    }
  };
  update();
  form.addEventListener("change", update);
  // After Back, the browser puts the last choice in again without saying so.
  addEventListener("pageshow", () => setTimeout(update));
}
