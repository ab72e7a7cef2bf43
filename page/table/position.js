// Where the discs of a move string lie. That is all the page knows of the rules: the server judges wins and draws.

/** @import { Cell, Position, Side } from "../api/routes.js" */

/** @typedef {Cell & { side: Side }} Disc */

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "red" ? "blue" : "red");

/** @type {(moves: string, first?: Side) => Side} */
export const turnAfter = (moves, first = "red") => (moves.length % 2 === 0 ? first : other(first));

/** @type {(size: string) => { columns: number, rows: number }} */
export function extent(size) {
  const [columns, rows] = size.split("x").map(Number);
  return { columns, rows };
}

/** @type {(moves: string, first?: Side) => Disc[]} In the order played. */
export function discs(moves, first = "red") {
  /** @type {Record<string, number>} */
  const heights = {};
  return [...moves].map((digit, ply) => {
    heights[digit] = (heights[digit] ?? 0) + 1;
    return { column: Number(digit), row: heights[digit], side: ply % 2 === 0 ? first : other(first) };
  });
}

/** @type {(position: Position, column: number) => boolean} */
export const isFull = ({ moves, size }, column) => discs(moves).filter((disc) => disc.column === column).length >= extent(size).rows;
