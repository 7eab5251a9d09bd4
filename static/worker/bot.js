/** Where the browser's bot thinks, so that the board stays alive meanwhile. */

import { choosePit } from "../js/offline/choice.js";

addEventListener("message", ({ data, ports }) => ports[0].postMessage(choosePit(data)));
