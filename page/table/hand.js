// Turns taps and keys into columns. The keys are the board's only while it has the focus and is in sight.

/** @import { Board } from "./board.js" */

export class Hand {
  /** The index of the column that the next disc hovers over. */
  #chosen = 0;
  /** @type {HTMLButtonElement[]} */
  #columns = [];
  #board;
  #onDrop;

  /**
   * @param {Board} board
   * @param {(column: number) => void} onDrop
   */
  constructor(board, onDrop) {
    this.#board = board;
    this.#onDrop = onDrop;
    for (const type of ["pointermove", "focusin"]) {
      board.element.addEventListener(type, (event) => this.choose(this.#indexUnder(event) + 1));
    }
    board.element.addEventListener("click", (event) => this.#tap(event));
    board.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Starts over the centre, if the board has been built anew. */
  follow() {
    if (this.#columns === this.#board.columns) return;
    this.#columns = this.#board.columns;
    this.choose(Math.ceil(this.#columns.length / 2));
  }

  /** @param {number} column */
  choose(column) {
    if (!this.#columns[column - 1]) return;
    this.#chosen = column - 1;
    this.#columns.forEach((element, index) => {
      element.classList.toggle("chosen", index === this.#chosen);
      element.tabIndex = index === this.#chosen ? 0 : -1;
    });
  }

  focus() {
    this.#columns[this.#chosen]?.focus({ preventScroll: true });
  }

  /** @param {Event} event */
  #indexUnder({ target }) {
    return this.#columns.findIndex((element) => target instanceof Node && element.contains(target));
  }

  /** @param {number} index */
  #drop(index) {
    this.choose(index + 1);
    // Safari does not focus a button that is clicked.
    this.focus();
    this.#onDrop(index + 1);
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const index = this.#indexUnder(event);
    if (index >= 0) this.#drop(index);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || key === "Tab") return;
    // Without the focus, the key goes on to scroll the page.
    if (!isInSight(this.#board.element)) return void (target instanceof HTMLElement && target.blur());
    const count = this.#columns.length;
    const index = ["Enter", " ", "ArrowDown"].includes(key) ? this.#chosen : /^[1-9]$/.test(key) ? Number(key) - 1 : count;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      this.choose(((this.#chosen + (key === "ArrowLeft" ? count - 1 : 1)) % count) + 1);
      this.focus();
    } else if (index < count) {
      // eslint-disable-next-line baseline/use-baseline -- Only Android was late with `repeat`, and it is false there.
      if (!event.repeat) this.#drop(index);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @type {(element: Element) => boolean} Whether its middle is on the screen. */
function isInSight(element) {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2 >= 0 && top + height / 2 <= innerHeight;
}
