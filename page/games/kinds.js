// The kinds of game that can be saved, and so opened again.

import { savedMatch } from "../saved/games.js";
import { describeLocal, isBlank, openLocal } from "./local.js";
import { describeMatch } from "./match-words.js";
import { follow } from "./match.js";
import { describePuzzle, isUntried, openPuzzle } from "./puzzle.js";

/** @import { SavedGame } from "../saved/format.js" */

/** @type {(game: SavedGame) => { open: () => void, description: string, isBlank: boolean }} */
export function kindOf(game) {
  switch (game.kind) {
    case "local":
      return { open: () => openLocal(game), description: describeLocal(game), isBlank: isBlank(game) };
    case "match":
      return { open: () => follow(savedMatch(game.id) ?? game), description: describeMatch(game.match), isBlank: false };
    case "puzzle":
      return { open: () => openPuzzle(game), description: describePuzzle(game), isBlank: isUntried(game) };
  }
}
