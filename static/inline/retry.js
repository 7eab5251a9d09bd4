// In every page's head, since no other script can mend a page whose files were cut off.
addEventListener(
  "error",
  ({ target }) => {
    const needed = "[rel=stylesheet], [rel=modulepreload], [defer]";
    const { dataset } = document.documentElement;
    if (!(target instanceof Element && target.matches(needed)) || "retrying" in dataset) return;
    dataset.retrying = "";
    const address = target.getAttribute("href") ?? target.getAttribute("src") ?? "";
    // A filter may answer for the file, and then no reload would ever help.
    const reloads = history.state?.reloads ?? 0;
    const retry = async () => {
      const response = await fetch(address).catch(() => null);
      const whole = await response?.blob().catch(() => null);
      if (!response || !whole || response.status >= 500) setTimeout(retry, 1000);
      else if (response.ok && reloads < 3) {
        history.replaceState({ reloads: reloads + 1 }, "");
        location.reload();
      }
    };
    setTimeout(retry, 1000);
  },
  true,
);
