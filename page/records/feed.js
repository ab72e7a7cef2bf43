// Keeps all of the player's matches on the shelf up to date, through the one feed of events.

import { Failure, refusal } from "../api/request.js";
import * as api from "../api/routes.js";
import { shelf } from "../saved/format.js";
import { isLive, learn, shelved } from "../saved/games.js";
import { insistAs } from "./account.js";

/** @import { SavedPlayer } from "../saved/format.js" */

const LONG_POLL_MS = 25_000;

/** A browser opens only six connections to a server, so a hidden tab holds none, and just asks now and then. */
const HIDDEN_PAUSE_MS = 10_000;

export class Feed {
  /** @type {string | undefined} */
  #cursor;
  #who;

  /** @param {SavedPlayer} who */
  constructor(who) {
    this.#who = who;
  }

  /**
   * Waits for some news. After a failure, the next call reads the matches afresh, which also mends an expired cursor.
   * @param {AbortSignal} signal
   */
  async advance(signal) {
    const [after, isHidden] = [this.#cursor, document.hidden];
    this.#cursor = undefined;
    const page = await insistAs(this.#who, (who) => api.events(who, after, after && !isHidden ? LONG_POLL_MS : 0, signal).catch(refusal(410)));
    if (page instanceof Failure) return;
    if (!after) await this.#readMatches(signal);
    // An answer that comes after the player has been erased must not put their matches back.
    for (const { match } of page.events) if (!signal.aborted) learn(match);
    if (isHidden && after && page.events.length === 0) await new Promise((resolve) => setTimeout(resolve, HIDDEN_PAUSE_MS));
    this.#cursor = page.next;
  }

  /** @param {AbortSignal} signal */
  async #readMatches(signal) {
    const lists = await Promise.all([api.matches(this.#who, "waiting", signal), api.matches(this.#who, "playing", signal)]);
    const live = lists.flatMap(({ matches }) => matches).reverse();
    for (const match of live) if (!signal.aborted) learn(match);
    const ended = shelved().filter((game) => isLive(game) && !live.some(({ id }) => id === game.id));
    for (const { id } of ended) {
      const match = await api.match(this.#who, id, undefined, signal).catch(refusal(404));
      if (match instanceof Failure) shelf.remove(id);
      else learn(match);
    }
  }
}
