import { find, onPress } from "../site/dom.js";

onPress(find("#print"), () => print());
