// The graph of a game's chances. Red's share lies below the line, and blue's above it.

import { t } from "../language.js";

/** @import { Ply } from "../api/routes.js" */

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Each move has a strip one unit wide. The buttons below the graph do the same for the keyboard.
 * @type {(plies: Ply[], onPick: (ply: number) => void) => { element: SVGElement, point: (ply: number) => void }}
 */
export function drawChances(plies, onPick) {
  const [width, known] = [plies.length, plies.filter(({ red_chance: chance }) => chance !== undefined)];
  const heights = known.map(({ red_chance: chance = 0 }) => 1 - chance);
  const line = known.map(({ ply }, index) => `${ply - 0.5},${heights[index]}`);
  const element = shape("svg", { class: "chances", viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", role: "img" });
  element.setAttribute("aria-label", t("Each side's chances after each move"));
  const cursor = shape("line", { class: "cursor", y1: 0, y2: 1 });
  const red = shape("polygon", { points: ["0,1", `0,${heights[0] ?? 0.5}`, ...line, `${width},${heights.at(-1) ?? 0.5}`, `${width},1`].join(" ") });
  element.append(red, shape("line", { x1: 0, x2: width, y1: 0.5, y2: 0.5 }), cursor);
  element.toggleAttribute("hidden", known.length === 0);
  element.onclick = ({ clientX }) => {
    const box = element.getBoundingClientRect();
    onPick(Math.ceil(((clientX - box.left) / box.width) * width));
  };
  return { element, point: (ply) => ["x1", "x2"].forEach((name) => cursor.setAttribute(name, String(ply - 0.5))) };
}
