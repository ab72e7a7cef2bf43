// What the browser keeps. Where storage is refused, it lasts until the page is closed.

/** @import { Player, Result, Side } from "./api.js" */

/**
 * @typedef {{ opponent: string, side: Side, size: string }} Setup The opponent is a level, or `friend`.
 * @typedef {Setup & { id: string, seed: number, moves: string, assisted: boolean, shared: boolean }} Match
 * @typedef {{ win: number, loss: number, draw: number }} Tally
 * @typedef {object} Saved
 * @property {Match} match
 * @property {Record<string, Tally>} tallies By size and level, as in `7x6 hard`.
 * @property {string[]} counted The ids of the latest matches that are in the tallies.
 * @property {Player} player
 * @property {Record<string, Result>} outbox Results that the server has yet to acknowledge, by match id.
 */

/** @type {Partial<Saved>} */
const unsaved = {};

/**
 * @template {keyof Saved} Key
 * @param {Key} key
 * @returns {Saved[Key] | undefined}
 */
export function load(key) {
  if (key in unsaved) return unsaved[key];
  try {
    // Each tab keeps its own match; a new tab takes up the latest.
    return JSON.parse(sessionStorage.getItem(`fourinarow.${key}`) ?? localStorage.getItem(`fourinarow.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Saved} Key
 * @param {Key} key
 * @param {Saved[Key] | undefined} value
 */
export function save(key, value) {
  try {
    for (const storage of key === "match" ? [sessionStorage, localStorage] : [localStorage]) {
      storage.setItem(`fourinarow.${key}`, JSON.stringify(value) ?? "");
    }
  } catch {
    unsaved[key] = value;
  }
}
