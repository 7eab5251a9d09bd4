/** The small boards of lists. Each is drawn, and the kits fetched, only as it comes into view. */

/**
 * @typedef {object} SmallBoard
 * @property {string} rules
 * @property {object | null} position
 * @property {number} starter
 * @property {number} seat Whose side is at the bottom.
 */

/** @type {WeakMap<Element, SmallBoard>} */
const wanted = new WeakMap();

const observer = new IntersectionObserver(
  async (entries) => {
    const seen = entries.filter((entry) => entry.isIntersecting).map(({ target }) => target);
    // Without a connection, the list does without its pictures.
    const kits = seen.length > 0 && (await import("./kits.js").catch(() => null));
    if (!kits) return;
    for (const container of seen) {
      observer.unobserve(container);
      const { rules, position, starter, seat } = /** @type {SmallBoard} */ (wanted.get(container));
      const kit = kits.KITS[rules];
      const frame = kit.stillFrame?.(position) ?? { position, effects: [] };
      kit.mountPicture(/** @type {HTMLElement} */ (container), frame, starter, seat);
    }
  },
  { rootMargin: "50%" },
);

/**
 * @param {Element} container
 * @param {SmallBoard} board
 */
export function showSmallBoard(container, board) {
  const drawn = JSON.stringify(wanted.get(container)?.position);
  if (!board.position || JSON.stringify(board.position) === drawn) return;
  wanted.set(container, board);
  observer.observe(container);
}
