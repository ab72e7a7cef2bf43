// The days on which the daily puzzle was solved. A day is the player's own, not UTC's.

import { solved } from "../saved/format.js";

/** @type {(daysAgo?: number) => string} As `2027-01-31`. */
export function day(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo)).toISOString().slice(0, 10);
}

/** How many days in a row, up to today. */
export function daysInARow() {
  let days = 0;
  while (solved.get(day(days))) days++;
  return days;
}
