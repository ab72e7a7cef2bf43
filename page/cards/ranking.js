// The rows of a ranking, with the player's own marked.

import { make } from "../dom.js";
import { t } from "../language.js";

/** @import { Ranking } from "../api/routes.js" */

/** @type {(ranking: Ranking, score: "wins" | "rating") => HTMLElement[]} */
export function rankingRows({ entries, you }, score) {
  // Entries carry no id, but two that are alike in rank and name cannot be told apart by a reader either.
  const own = entries.find(({ rank, name }) => rank === you?.rank && name === you.name) ?? you;
  return [...new Set(own ? [...entries, own] : entries)].map((entry) => {
    const who = make("span", "", make("bdi", "", entry.name), entry === own ? ` ${t("(you)")}` : "");
    return make("li", entry === own ? "you" : "", make("span", "", `${entry.rank}.`), who, make("span", "", String(entry[score])));
  });
}
