/** What a page on the projector needs: the whole screen, and that it stays on. */

import { find, onPress } from "../site/dom.js";

export function mountWall() {
  find("#fill").hidden = !document.fullscreenEnabled;
  onPress(find("#fill"), () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
  // Nobody touches the computer while it is on the wall.
  const stayAwake = () => navigator.wakeLock?.request().catch(() => null);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
