/** The newcomer's banner. The server leaves it out for everyone else. */

import { find, onPress } from "../site/dom.js";
import { setSwitch } from "../site/storage.js";

export function mountWelcome() {
  const banner = document.querySelector("#welcome");
  if (!banner) return;
  onPress(find("#not-now"), () => {
    setSwitch("welcomed", true);
    banner.remove();
    find("#main").focus({ preventScroll: true });
  });
}
