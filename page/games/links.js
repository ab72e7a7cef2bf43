// Links to a game: making one, and handing it to the player.

import * as api from "../api/routes.js";
import { make } from "../dom.js";
import { t } from "../language.js";
import { computer } from "../opponents.js";
import * as table from "../table/table.js";

/** @import { LocalGame } from "../saved/format.js" */

/** @type {(game: LocalGame) => string} */
export function positionLink({ moves, size, opponent, side }) {
  return new URL(`?${api.query({ moves, size, ...computer(opponent), side })}`, location.href).href;
}

/** @type {(id: string, invite?: string) => string} The secret is in the fragment, which reaches no server's log. */
export const matchLink = (id, invite) => new URL(`#${api.query({ match: id, invite })}`, location.href).href;

/** @type {(link: string) => Promise<boolean>} There is no clipboard over plain HTTP, or without permission. */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    return false;
  }
}

/** @type {(link: string, lead: string) => HTMLElement} */
export function showLink(link, lead) {
  const anchor = Object.assign(make("a", "link", link), { href: link });
  table.say(lead, anchor);
  return anchor;
}

/**
 * @param {string} link
 * @param {string} [purpose]
 */
export async function share(link, purpose = "") {
  const anchor = showLink(link, `${t("Copy this link.")} ${purpose}`);
  if ((await copy(link)) && anchor.isConnected) showLink(link, `${t("Link copied.")} ${purpose}`);
}
