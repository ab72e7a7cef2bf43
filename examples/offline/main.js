// The page holds the moves, and the worker does the thinking, so that the page never freezes.

/** @import { Answer, Question } from "./worker.js" */

const worker = new Worker("worker.js", { type: "module" });
const level = /** @type {HTMLSelectElement} */ (document.getElementById("level"));
const board = /** @type {HTMLImageElement} */ (document.getElementById("board"));
const columns = /** @type {HTMLFieldSetElement} */ (document.getElementById("columns"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));

const [seed] = crypto.getRandomValues(new Uint32Array(1));
let moves = "";

for (const column of "1234567") {
  const button = columns.appendChild(document.createElement("button"));
  button.textContent = column;
  button.onclick = () => {
    columns.disabled = true;
    status.textContent = "Thinking…";
    worker.postMessage(/** @type {Question} */ ({ moves, play: column, difficulty: level.value, seed }));
  };
}

worker.onerror = () => (status.textContent = "The engine did not load.");
worker.onmessage = (/** @type {MessageEvent<Answer>} */ { data: { game, svg, levels, problem } }) => {
  levels?.forEach(({ name, is_default }) => level.add(new Option(name, name, is_default, is_default)));
  moves = game.moves;
  board.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  columns.disabled = game.status !== "in_progress";
  const ending = game.winner ? `${game.winner} wins.` : "A draw.";
  status.textContent = problem ?? (columns.disabled ? ending : "Your move.");
};
