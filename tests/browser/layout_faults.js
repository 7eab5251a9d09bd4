// Evaluated in the page. `scrolls` says whether it may be taller than the screen.
(scrolls) => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (!scrolls && page.scrollHeight > innerHeight) faults.push("scrolls down");
  for (const control of document.querySelectorAll("button, a, select, summary, .option")) {
    if (
      !control.checkVisibility({ visibilityProperty: true }) ||
      control.matches(".skip, p.soft a")
    )
      continue;
    const box = control.getBoundingClientRect();
    const least = control.matches(".box, .neighbour, .square") ? 32 : 44;
    const name = control.ariaLabel ?? control.textContent;
    if (Math.min(box.width, box.height) < least - 0.1) faults.push(`small: ${name}`);
    if (control.matches(".button") && control.scrollWidth > box.width + 1) {
      faults.push(`overflows: ${name}`);
    }
    const outside = box.bottom > innerHeight + 0.5 || box.top < 0 || box.right > innerWidth + 0.5;
    if (!scrolls && outside && !control.closest(".scrolls")) faults.push(`cut off: ${name}`);
  }
  for (const box of document.querySelectorAll(".notice, .coach, dialog[open]")) {
    // They grow for a large font, but at the usual one they must keep to their reserved space.
    if (!box.matches("dialog")) box.style.contain = "size";
    if (box.scrollHeight > box.clientHeight + 1) faults.push(`overfull: ${box.textContent}`);
    box.style.contain = "";
  }
  for (const box of document.querySelectorAll("#result[open] .column")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`overflows: ${box.textContent}`);
  }
  return faults;
};
