/**
 * Builds an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * An element that the template is known to contain.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** The selector. Safari before 15.4 throws at the first, and gives buttons the focus only by keyboard. */
export function keyboardFocus() {
  return CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus";
}

/** @param {string} selector */
export function findDialog(selector) {
  return /** @type {HTMLDialogElement} */ (find(selector));
}

/** @param {string} name A symbol in icons.svg. */
export function icon(name) {
  return symbol(new URL(`../../img/icons.svg#${name}`, import.meta.url).href, "icon");
}

/**
 * @param {string} address Of a symbol in a sprite.
 * @param {string} className
 */
export function symbol(address, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const use = document.createElementNS(namespace, "use");
  use.setAttribute("href", address);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @type {WeakMap<Node, string>} */
const written = new WeakMap();

/**
 * Leaves alone what it has written already, so that a selection, a screen reader's place or a
 * browser's translation survives a redraw. Nothing else may write to that node.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if ((written.get(node) ?? node.textContent) !== text) node.textContent = text;
  written.set(node, text);
}

/**
 * Unlike `disabled`, this keeps the keyboard's focus where it is.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function setEnabled(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/** @param {Element} control */
export function isEnabled(control) {
  return control.getAttribute("aria-disabled") !== "true";
}

/**
 * @param {Element} control
 * @param {() => unknown} run Called on a press, unless the control is disabled.
 */
export function onPress(control, run) {
  control.addEventListener("click", () => isEnabled(control) && run());
}

/**
 * Whether a key press is free to act as a shortcut.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return false;
  return !(event.target instanceof Element && event.target.closest("input, select, dialog"));
}

/**
 * What the template wrote with `json_script`.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}
