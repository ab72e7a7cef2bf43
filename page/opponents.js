// An opponent is saved as a word: a level's name, or `friend` for a second person at this device.

import { title } from "./dom.js";
import { offer } from "./offer.js";

/** @import { Computer } from "./api/routes.js" */

export const FRIEND = "friend";

/** @type {(opponent: string) => boolean} */
export const isOpponent = (opponent) => opponent === FRIEND || offer.levels.some(({ name }) => name === opponent);

/** @type {(opponent: string) => Computer} The fields that name it to the server. */
export const computer = (opponent) => ({ difficulty: opponent });

/** @type {(opponent: string) => string} */
export const opponentName = (opponent) => title(opponent);
