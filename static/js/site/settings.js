import { showModal } from "./dialogs.js";
import { onPress } from "./dom.js";
import { isOn, setSwitch } from "./storage.js";

/**
 * A dialog whose inputs are this device's switches.
 * @param {HTMLElement} opener
 * @param {HTMLDialogElement} dialog
 */
export function mountSettings(opener, dialog) {
  const toggles = [...dialog.querySelectorAll("input")];
  /** @param {HTMLInputElement} toggle */
  const keyOf = (toggle) => /** @type {"sound" | "preview" | "keys"} */ (toggle.name);
  onPress(opener, () => {
    // Another dialog or tab may have changed them.
    for (const toggle of toggles) toggle.checked = isOn(keyOf(toggle));
    showModal(dialog);
  });
  for (const toggle of toggles) {
    toggle.addEventListener("change", () => setSwitch(keyOf(toggle), toggle.checked));
  }
}
