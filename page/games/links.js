// Links to a game: making one, and handing it to the player.

import * as api from "../api/routes.js";
import { make } from "../dom.js";
import { computer } from "../opponents.js";
import * as table from "../table/table.js";

/** @import { LocalGame } from "../saved/format.js" */

/** @type {(game: LocalGame) => string} */
export function positionLink({ moves, size, opponent, side }) {
  return new URL(`?${api.query({ moves, size, ...computer(opponent), side })}`, location.href).href;
}

/** @type {(link: string) => Promise<boolean>} There is no clipboard over plain HTTP, or without permission. */
export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} link */
export async function share(link) {
  const anchor = Object.assign(make("a", "link", link), { href: link });
  table.say("Copy this link:", anchor);
  if ((await copy(link)) && anchor.isConnected) table.say("Link copied:", anchor);
}
