// The board: draws a game, and turns clicks and keys into columns.

import { find, make } from "./dom.js";

/** @import { Game } from "./api.js" */

/** @type {Record<string, string | undefined>} */
const SIDES = { R: "red", B: "blue" };

export class Board {
  #element = find("board", HTMLElement);
  /** @type {HTMLButtonElement[]} */
  #columns = [];
  #chosen = 0;
  /** @type {Game | undefined} */
  #drawn;
  #onDrop;

  /** @param {(column: number) => void} onDrop */
  constructor(onDrop) {
    this.#onDrop = onDrop;
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Draws a game. The promise is kept when the newest disc has landed.
   * @param {Game} game
   * @param {boolean} playable
   * @returns {Promise<unknown>}
   */
  draw(game, playable) {
    if (game.size !== this.#drawn?.size) this.#build(game.board[0].length, game.board.length);
    const isNext = game.size === this.#drawn?.size && game.moves !== "" && game.moves.slice(0, -1) === this.#drawn.moves;
    const changed = game !== this.#drawn;
    this.#drawn = game;
    this.#element.classList.toggle("won", game.status === "won");
    if (playable) this.#element.dataset.turn = game.turn;
    else delete this.#element.dataset.turn;

    this.#columns.forEach((element, index) => {
      element.ariaDisabled = String(!playable || !game.legal_columns.includes(index + 1));
      if (changed) fill(element, index + 1, game);
    });
    const last = this.#element.querySelector(".last");
    return isNext && last && game.last_move ? fall(last, game.board.length + 1 - game.last_move.row) : Promise.resolve();
  }

  /**
   * Writes a few words above some columns, and clears the others.
   * @param {Map<number, { text: string, className: string }>} labels
   */
  label(labels) {
    this.#columns.forEach((element, index) => {
      const { text = "", className = "" } = labels.get(index + 1) ?? {};
      element.querySelector(".worth")?.replaceWith(make("span", `worth ${className}`, text));
      element.ariaDescription = text || null;
    });
  }

  /** @param {number} [column] The column to point at, or none. */
  point(column) {
    this.#columns.forEach((element, index) => element.classList.toggle("hinted", index + 1 === column));
    if (column) this.#choose(column - 1);
  }

  /** Lets Enter and Space drop a disc, and not press again the button that was just used. */
  focus() {
    this.#columns[this.#chosen]?.focus({ preventScroll: true });
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #build(columns, rows) {
    this.#element.style.setProperty("--columns", String(columns));
    this.#element.style.setProperty("--rows", String(rows));
    this.#columns = Array.from({ length: columns }, (_, index) => {
      const perch = make("span", "perch", make("span", "disc ghost"), make("span", "worth"));
      const shaft = make("span", "shaft", ...Array.from({ length: rows }, () => make("span", "cell")));
      const element = make("button", "column", perch, shaft, make("span", "number", String(index + 1)));
      element.addEventListener("pointermove", () => this.#choose(index));
      element.addEventListener("focus", () => this.#choose(index));
      element.addEventListener("click", () => this.#drop(index));
      return element;
    });
    this.#element.replaceChildren(...this.#columns);
    this.#choose(Math.floor((columns - 1) / 2));
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    this.#columns.forEach((element, other) => {
      element.classList.toggle("chosen", other === index);
      element.tabIndex = other === index ? 0 : -1;
    });
  }

  /** @param {number} index */
  #drop(index) {
    this.#choose(index);
    this.#onDrop(index + 1);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (event.ctrlKey || event.metaKey || event.altKey || within("input, select, dialog")) return;
    const count = this.#columns.length;
    const isDrop = key === "ArrowDown" || (["Enter", " "].includes(key) && !within("a, button:not(.column)"));
    if (key === "ArrowLeft" || key === "ArrowRight") {
      this.#choose((this.#chosen + (key === "ArrowLeft" ? count - 1 : 1)) % count);
    } else if (isDrop || (/^[1-9]$/.test(key) && Number(key) <= count)) {
      if (!event.repeat) this.#drop(isDrop ? this.#chosen : Number(key) - 1);
    } else {
      return;
    }
    event.preventDefault();
    this.focus();
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} column
 * @param {Game} game
 */
function fill(element, column, game) {
  const sides = game.board.map((row) => SIDES[row[column - 1]]);
  element.querySelectorAll(".cell").forEach((cell, fromTop) => {
    const isHere = (/** @type {import("./api.js").Cell} */ at) => at.column === column && at.row === sides.length - fromTop;
    const disc = make("span", `disc ${sides[fromTop]}`);
    disc.classList.toggle("last", game.last_move !== undefined && isHere(game.last_move));
    disc.classList.toggle("winning", game.winning_cells.some(isHere));
    cell.replaceChildren(...(sides[fromTop] ? [disc] : []));
  });
  const discs = sides.filter(Boolean).reverse();
  const contents = discs.length ? `from the bottom ${discs.join(", ")}` : "empty";
  element.ariaLabel = `Column ${column}, ${discs.length === sides.length ? "full, " : ""}${contents}`;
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
