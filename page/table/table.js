// The table: the board, with its heading, buttons and notes. Whatever is being played describes a View, and the
// table shows it. Nothing else touches these elements.

import { find, setAttribute, write } from "../dom.js";
import { t } from "../language.js";
import { showActions } from "./actions.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { isFull } from "./position.js";
import { Waiting } from "./waiting.js";

/** @import { Side } from "../api/routes.js" */
/** @import { Action } from "./actions.js" */
/** @import { Picture } from "./board.js" */

/**
 * @typedef {object} View
 * @property {Picture} picture
 * @property {string} heading
 * @property {Action[]} actions
 * @property {Side} [side] Whose disc goes beside the heading.
 * @property {string} [spoken] What has just happened, for a screen reader.
 * @property {string} [note]
 * @property {Action[]} [offers] Buttons below the note.
 * @property {HTMLElement} [panel] Goes below the buttons.
 * @property {HTMLElement} [footer] Goes below everything else.
 * @property {boolean} [isBusy] The heading says that something is under way, which a failure would make untrue.
 * @property {(column: number) => void} [drop] Without it, no disc may be dropped.
 * @property {(plies: 1 | -1) => void} [step] What Right and Left do, if not choose a column.
 */

const page = { title: document.title, table: find("table"), heading: find("status") };
const board = new Board(find("board"), t);
const hand = new Hand(board, drop);
const waiting = new Waiting(find("trouble"), focus, showHeading);

/** @type {View | undefined} */
let shown;
let scene = new AbortController();
let callsToPlay = 0;

/** Waits for the server, until the table is cleared or something else is asked. */
export const ask = waiting.ask.bind(waiting);

/** Kept when the newest disc has landed. */
export const landed = () => board.landed;

/** Stops whatever was going on at the table. The signal tells of the next time. */
export function clear() {
  waiting.cancel();
  scene.abort();
  scene = new AbortController();
  return scene.signal;
}

/** @param {View} view */
export function show(view) {
  const hadFocus = page.table.contains(document.activeElement);
  const isNewHint = view.picture.hinted !== shown?.picture.hinted;
  shown = view;
  board.draw(view.picture, view.drop !== undefined);
  hand.follow();
  if (isNewHint && view.picture.hinted) hand.choose(view.picture.hinted);
  showHeading();
  showActions(find("actions"), view.actions);
  showActions(find("offers"), view.offers ?? []);
  place(find("panel"), view.panel);
  place(find("footer"), view.footer);
  setAttribute(page.table, "data-panel", view.panel?.className);
  write("announcer", `${view.spoken ?? ""} ${view.heading}`.trim());
  say(view.note ?? "");
  if (hadFocus && !page.table.contains(document.activeElement)) focus();
}

/** @type {(holder: HTMLElement, content?: HTMLElement) => void} What is there already stays, with its focus. */
function place(holder, content) {
  if (holder.firstChild !== content) holder.replaceChildren(...(content ? [content] : []));
}

/** @type {(...note: (Node | string)[]) => void} Writes a note that lasts until the next view. */
export const say = (...note) => write("note", ...note);

/** Gives the keys to the board. */
export function focus() {
  hand.focus();
}

/** Scrolls to the board, and gives it the keys. */
export function reveal() {
  scrollTo({ top: 0 });
  focus();
}

function showHeading() {
  const isPaused = waiting.hasFailed && (shown?.isBusy ?? true);
  const heading = isPaused ? t("Paused") : (shown?.heading ?? t("Loading…"));
  write("status", heading);
  setAttribute(page.heading, "data-side", !isPaused && shown?.side);
  page.heading.classList.toggle("busy", !isPaused && Boolean(shown?.isBusy));
  document.title = `${callsToPlay ? `(${callsToPlay}) ` : ""}${shown?.picture.moves ? `${heading} · ` : ""}${page.title}`;
}

/** @type {(count: number) => void} Shows in the tab's title how many matches are waiting for the player. */
export function callToPlay(count) {
  callsToPlay = count;
  showHeading();
}

/** @param {number} column */
function drop(column) {
  if (!shown?.drop) return;
  if (isFull(shown.picture, column)) say(t("Column {column} is full. Choose another.", { column }));
  else shown.drop(column);
}

page.table.addEventListener("keydown", ({ key, altKey, metaKey }) => {
  if (!altKey && !metaKey && (key === "ArrowLeft" || key === "ArrowRight")) shown?.step?.(key === "ArrowLeft" ? -1 : 1);
});
