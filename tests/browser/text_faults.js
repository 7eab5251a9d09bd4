// Evaluated in the page: words that print over each other, or outside what should hold them.
() => {
  const page = document.documentElement;
  const faults = page.scrollWidth > page.clientWidth ? ["scrolls sideways"] : [];
  const holders =
    "button, .button, .seat, .notice, .coach, .card, .masthead, .chip, .box, .tile, .option";
  // A phone's bar lies outside the header, and the page scrolls under it.
  const bar = [...document.querySelectorAll(".site-nav")].find(
    (nav) => getComputedStyle(nav).position === "fixed",
  );
  const lines = [];
  const walker = document.createTreeWalker(
    document.querySelector("dialog[open]") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const words = text.data.trim();
    const parent = text.parentElement;
    if (!words || !parent.checkVisibility({ visibilityProperty: true })) continue;
    const range = new Range();
    range.selectNode(text);
    for (const drawn of range.getClientRects()) {
      // Letters fill only the middle of their line.
      const slack = drawn.height / 4;
      const box = { ...drawn.toJSON(), top: drawn.top + slack, bottom: drawn.bottom - slack };
      for (let around = parent; around !== document.body; around = around.parentElement) {
        const { overflow, clipPath } = getComputedStyle(around);
        const edge = around.getBoundingClientRect();
        if (clipPath !== "none") box.right = box.left;
        if (overflow === "visible") continue;
        for (const side of ["left", "top"]) box[side] = Math.max(box[side], edge[side]);
        for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], edge[side]);
      }
      if (box.right - box.left < 1 || box.bottom - box.top < 1) continue;
      const inBar = bar?.contains(parent) ?? false;
      const edge = parent.closest(inBar ? ".nav-item" : holders)?.getBoundingClientRect() ?? box;
      const beyond = [
        edge.left - box.left,
        box.right - edge.right,
        edge.top - box.top,
        box.bottom - edge.bottom,
      ];
      if (Math.max(...beyond) > 2 && !parent.closest(".board")) faults.push(`spills: ${words}`);
      for (const other of lines) {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 2 && down > 2 && other.text !== text && other.inBar === inBar)
          faults.push(`overlap: ${other.words} / ${words}`);
      }
      lines.push({ ...box, text, words, inBar });
    }
  }
  return [...new Set(faults)];
};
