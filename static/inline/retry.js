// In every page's head, since no other script can mend a page whose files were cut off.
addEventListener(
  "error",
  ({ target }) => {
    const isOurs =
      target instanceof Element && target.matches("[rel=stylesheet], [rel=modulepreload], [defer]");
    if (!isOurs || "retrying" in document.documentElement.dataset) return;
    document.documentElement.dataset.retrying = "";
    const address = target.getAttribute("href") ?? target.getAttribute("src") ?? "";
    const retry = () =>
      fetch(address).then(
        ({ ok, status }) => (ok ? location.reload() : status >= 500 && setTimeout(retry, 1000)),
        () => setTimeout(retry, 1000),
      );
    setTimeout(retry, 1000);
  },
  true,
);
