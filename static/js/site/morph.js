/** Brings part of a page up to date from a fresh copy, keeping focus, typing and scrolling. */

/**
 * What is marked `data-drawn` belongs to a script or to whoever is typing, and is left alone.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function morph(shown, fresh) {
  if (shown.hasAttribute("data-drawn")) return;
  for (const { name } of [...shown.attributes]) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const wanted = new Set([...fresh.childNodes].map(identityOf));
  const kept = new Map();
  for (const child of [...shown.childNodes]) {
    const identity = identityOf(child);
    if (wanted.has(identity)) kept.set(identity, [...(kept.get(identity) ?? []), child]);
    else child.remove();
  }
  const children = [...fresh.childNodes].map((child) => {
    const old = kept.get(identityOf(child))?.shift();
    if (old instanceof Element) morph(old, /** @type {Element} */ (child));
    else if (old && old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
    return old ?? child;
  });
  for (const leftOver of [...kept.values()].flat()) leftOver.remove();
  // Only text and what is new are moved if that is enough, since moving an element blurs it.
  let next = shown.firstChild;
  for (const child of children) {
    while (next && next !== child && child.parentNode === shown && !(next instanceof Element)) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = child.nextSibling;
    else shown.insertBefore(child, next);
  }
}

/**
 * A form for another action is another form, so no button changes its meaning under a finger.
 * @param {Node} node
 */
function identityOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const marks = ["id", "action", "name"].map((name) => node.getAttribute(name));
  return [node.nodeName, ...marks].join();
}
