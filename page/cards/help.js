// How to play.

import { find, findAs, make, write } from "../dom.js";
import { offer } from "../offer.js";
import { opponentName } from "../opponents.js";

export function offerHelp() {
  write("help-levels", ...offer.levels.map(({ name, description }) => make("li", "", make("b", "", `${opponentName(name)}. `), description)));
  find("open-help").onclick = () => findAs("help", HTMLDialogElement).showModal();
}
