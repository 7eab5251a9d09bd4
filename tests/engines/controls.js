/** The control that a person would press now, or null while there is none. */
(selector, text) => {
  if (document.readyState !== "complete") return null;
  const control = [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length > 0 && each.textContent.includes(text),
  );
  if (!control || control.getAttribute("aria-disabled") === "true") return null;
  control.scrollIntoView({ block: "center" });
  const { left, top, width, height } = control.getBoundingClientRect();
  if (!control.contains(document.elementFromPoint(left + width / 2, top + height / 2))) return null;
  const { dataset } = document.documentElement;
  dataset.unpressed = "";
  control.addEventListener("click", () => delete dataset.unpressed, { once: true });
  return control;
};
