/** What Safari before 15.4 and Chrome before 108 lack. No newer browser loads this. */

{
  const root = document.documentElement;
  // Their 100vh includes the toolbars, which would hide the foot of a board's page.
  const measure = () =>
    (window.visualViewport?.scale ?? 1) === 1 &&
    root.style.setProperty("--screen-height", `${innerHeight}px`);
  measure();
  addEventListener("resize", measure);

  const styles = document.createElement("link");
  styles.rel = "stylesheet";
  styles.href = document.currentScript?.getAttribute("src")?.replace(/js$/, "css") ?? "";
  // First, where a browser's own rules are, so that the site's outrank them.
  document.head.prepend(styles);

  /** @type {Element | null} */
  let pressed = null;
  addEventListener(
    "click",
    ({ target }) => {
      pressed = target instanceof Element ? target.closest("button") : null;
    },
    true,
  );
  // Safari before 15.4 doesn't say which button sent a form. Enter in a field clicks one too.
  addEventListener(
    "submit",
    (event) => {
      if (event.submitter || !(pressed instanceof HTMLButtonElement)) return;
      if (pressed.form !== event.target || pressed.type !== "submit") return;
      Object.defineProperty(event, "submitter", { value: pressed });
    },
    true,
  );

  /** @param {HTMLElement} dialog */
  const standInForDialog = (dialog) => {
    const backdrop = document.createElement("div");
    backdrop.className = "stand-in-backdrop";
    const self = Object.assign(dialog, {
      returnValue: "",
      show() {
        dialog.setAttribute("open", "");
      },
      showModal() {
        if (dialog.hasAttribute("open")) return;
        opener = document.activeElement;
        dialog.before(backdrop);
        dialog.setAttribute("aria-modal", "true");
        modals.push(self);
        self.show();
        const first = dialog.querySelector("[autofocus]") ?? controlsOf(dialog)[0];
        if (first instanceof HTMLElement) first.focus();
      },
      /** @param {string} [value] */
      close(value) {
        if (!dialog.hasAttribute("open")) return;
        self.returnValue = value ?? self.returnValue;
        dialog.removeAttribute("open");
        if (modals.includes(self)) {
          modals.splice(modals.indexOf(self), 1);
          backdrop.remove();
          if (opener instanceof HTMLElement) opener.focus();
        }
        setTimeout(() => dialog.dispatchEvent(new Event("close")));
      },
    });
    /** @type {Element | null} */
    let opener = null;
    Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
    dialog.setAttribute("role", "dialog");
    // A press on a real backdrop is a press on its dialog.
    backdrop.addEventListener("click", () => dialog.click());
    dialog.addEventListener("submit", (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (event.defaultPrevented || form.getAttribute("method") !== "dialog") return;
      event.preventDefault();
      self.close(event.submitter?.getAttribute("value") ?? "");
    });
  };

  /** @type {Array<HTMLElement & {close: () => void}>} */
  const modals = [];

  /** @param {HTMLElement} dialog */
  const controlsOf = (dialog) =>
    [...dialog.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(
      (control) => control.getClientRects().length > 0,
    );

  /** @param {KeyboardEvent} event */
  const keepKeysInModal = (event) => {
    const modal = modals[modals.length - 1];
    // After the page's own listeners, which ask whether one is open.
    if (modal && event.key === "Escape") setTimeout(() => modal.close());
    if (!modal || event.key !== "Tab") return;
    const controls = controlsOf(modal);
    const [first, last] = (event.shiftKey ? controls.reverse() : controls).filter(
      (_, index) => index === 0 || index === controls.length - 1,
    );
    if (modal.contains(document.activeElement) && document.activeElement !== (last ?? first))
      return;
    event.preventDefault();
    if (first instanceof HTMLElement) first.focus();
  };

  if (!window.HTMLDialogElement) {
    root.classList.add("without-dialogs");
    document.querySelectorAll("dialog").forEach(standInForDialog);
    addEventListener("keydown", keepKeysInModal, true);
  }
}
