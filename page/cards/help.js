// How to play.

import { find, findAs, make, title, write } from "../dom.js";
import { offer } from "../offer.js";

export function offerHelp() {
  write("help-levels", ...offer.levels.map(({ name, description }) => make("li", "", make("b", "", `${title(name)}. `), description)));
  find("open-help").onclick = () => findAs("help", HTMLDialogElement).showModal();
}
