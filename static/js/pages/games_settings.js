import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { startPage } from "./start.js";

startPage();

function describePermission() {
  const permission = isSecureContext ? globalThis.Notification?.permission : undefined;
  const texts = {
    default: gettext(
      "This browser can tell you of moves and challenges while the site is open in a tab.",
    ),
    granted: gettext(
      "They are on while the site is open in a tab. Your browser's settings turn them off.",
    ),
    denied: gettext("Your browser blocks them for this site. Its settings can allow them."),
  };
  const unavailable = gettext(
    "They need HTTPS, and a browser that has them. The page itself still tells you.",
  );
  setText(find("#permission"), permission ? texts[permission] : unavailable);
  find("#allow").hidden = permission !== "default";
}

onPress(find("#allow"), () => Notification.requestPermission().then(describePermission));
describePermission();
