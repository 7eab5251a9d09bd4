/** How a challenge to or from a mesh player, or its answer, is faring. */

import { Delivery } from "../mesh/delivery.js";
import { find, onPress, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { onKey } from "../site/keys.js";
import { refusalText } from "../site/refusals.js";
import { startPage } from "./start.js";

const box = find("#delivery");
const [line, button] = [find("p", box), find("button", box)];

const delivery = new Delivery(startPage(), find("#challenge").dataset.game ?? "", {
  changed() {
    const { trouble, status } = delivery;
    const choice = trouble?.choices?.[0];
    box.classList.toggle("troubled", trouble !== null);
    setText(line, trouble?.text ?? status ?? gettext("Mesh players can announce any name."));
    setText(button, choice?.label ?? "");
    if (!choice && document.activeElement === button) find("#main").focus();
    button.hidden = !choice;
  },
  refused: (code) => setText(line, refusalText(code)),
});

onPress(button, () => delivery.trouble?.choices?.[0].run());
onKey("r", button);
