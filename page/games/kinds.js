// The kinds of game that can be saved, and so opened again.

import { describeLocal, isBlank, openLocal } from "./local.js";

/** @import { SavedGame } from "../saved/format.js" */

/** @type {(game: SavedGame) => { open: () => void, description: string, isBlank: boolean }} */
export function kindOf(game) {
  switch (game.kind) {
    case "local":
      return { open: () => openLocal(game), description: describeLocal(game), isBlank: isBlank(game) };
  }
}
