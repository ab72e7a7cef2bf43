// Draws the board.

import { make, setAttribute } from "../dom.js";
import { discs, extent, isFull, turnAfter } from "./position.js";

/** @import { Cell, Position, Side } from "../api/routes.js" */
/** @import { Say } from "../text.js" */
/** @import { Disc } from "./position.js" */

/**
 * @typedef {object} Decoration
 * @property {Side} [first] If absent, red.
 * @property {Cell[]} [winning]
 * @property {Map<number, { text: string, tone: string }>} [labels] A few words above some columns.
 * @property {Cell[]} [marked] Cells to point at.
 * @property {number} [supposedFrom] The discs after so many were never played: they are faint, and numbered.
 * @property {number} [hinted] A column to point at.
 *
 * @typedef {Position & Decoration} Picture
 */

/** @type {(a: Cell) => (b: Cell) => boolean} */
const isAt = (a) => (b) => a.column === b.column && a.row === b.row;

export class Board {
  /** @type {HTMLButtonElement[]} */
  columns = [];
  /** @type {Position | undefined} */
  #drawn;
  /** @type {Promise<unknown>} Kept when the newest disc has landed. */
  landed = Promise.resolve();

  /**
   * @param {HTMLElement} element
   * @param {Say} t Words what a screen reader is told.
   */
  constructor(element, t) {
    this.t = t;
    this.element = element;
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isOpen Whether a disc may be dropped.
   */
  draw(picture, isOpen) {
    const { moves, size, first, winning = [], labels, hinted } = picture;
    const isNext = size === this.#drawn?.size && moves !== "" && moves.slice(0, -1) === this.#drawn.moves;
    if (size !== this.#drawn?.size) this.#build(size);
    this.#drawn = { moves, size };
    this.element.classList.toggle("won", winning.length > 0);
    setAttribute(this.element, "data-turn", isOpen && turnAfter(moves, first));

    const played = discs(moves, first);
    this.columns.forEach((element, index) => {
      const column = index + 1;
      const { text = "", tone = "" } = labels?.get(column) ?? {};
      const label = make("span", "", text);
      element.querySelector(".worth")?.replaceWith(make("span", `worth ${tone}`, label));
      // A word that is wider than its column is squeezed, which leaves it easier to read than smaller letters would.
      if (text) label.style.transform = `scaleX(${Math.min(1, (0.88 * (label.parentElement?.clientWidth ?? 0)) / label.offsetWidth)})`;
      element.classList.toggle("labelled", text !== "");
      element.classList.toggle("hinted", column === hinted);
      setAttribute(element, "aria-disabled", String(!isOpen || isFull(picture, column)));
      setAttribute(element, "aria-label", [describe(picture, column, played, this.t), text].filter(Boolean).join(". "));
      [...element.querySelectorAll(".cell")].reverse().forEach((cell, below) => fill(cell, { column, row: below + 1 }, picture, played));
    });

    const [last, element] = [played.at(-1), this.element.querySelector(".last")];
    if (isNext && last && element) this.landed = fall(element, extent(size).rows + 1 - last.row);
  }

  /** @param {string} size */
  #build(size) {
    const { columns, rows } = extent(size);
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(rows));
    this.columns = Array.from({ length: columns }, (_, index) => {
      const perch = make("span", "perch", make("span", "disc ghost"), make("span", "worth"));
      const shaft = make("span", "shaft", ...Array.from({ length: rows }, () => make("span", "cell")));
      return make("button", "column", perch, shaft, make("span", "number", String(index + 1)));
    });
    this.element.replaceChildren(...this.columns);
  }
}

/** @type {(cell: Element, at: Cell, picture: Picture, played: Disc[]) => void} */
function fill(cell, at, { winning = [], marked = [], supposedFrom = Infinity }, played) {
  const ply = played.findIndex(isAt(at));
  cell.classList.toggle("winning", winning.some(isAt(at)));
  cell.classList.toggle("marked", marked.some(isAt(at)));
  if (ply < 0) return cell.replaceChildren();
  // A disc that is already there stays, since it may still be falling.
  const disc = cell.firstElementChild ?? cell.appendChild(make("span", ""));
  disc.className = `disc ${played[ply].side}${ply === played.length - 1 ? " last" : ""}`;
  setAttribute(disc, "data-number", ply >= supposedFrom && String(ply + 1 - supposedFrom));
}

/** @type {(position: Position, column: number, played: Disc[], t: Say) => string} */
function describe(position, column, played, t) {
  const sides = played.filter((disc) => disc.column === column).map(({ side }) => (side === "red" ? t("red") : t("blue")));
  const contents = sides.length ? t("from the bottom {discs}", { discs: sides.join(", ") }) : t("empty");
  return [t("Column {column}", { column }), isFull(position, column) && t("full"), contents].filter(Boolean).join(", ");
}

/**
 * @param {Element} disc
 * @param {number} rows How far it falls.
 * @returns {Promise<unknown>}
 */
function fall(disc, rows) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return Promise.resolve();
  const [duration, gravity] = [190 * Math.sqrt(rows), "cubic-bezier(0.5, 0, 1, 0.6)"];
  const frames = [
    { translate: `0 ${-119 * rows}%`, easing: gravity },
    { translate: "0 0", offset: 0.76, easing: "ease-out" },
    { translate: "0 -12%", offset: 0.88, easing: "ease-in" },
    { translate: "0 0" },
  ];
  disc.animate(frames, duration);
  // A timer, because an animation in a hidden tab may never finish.
  return new Promise((landed) => setTimeout(landed, duration));
}
