// A row of buttons, made from a list.

import { makeButton, setAttribute } from "../dom.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(() => void) | undefined | false} run Without it, the button is dimmed.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isPressed]
 * @property {boolean} [repeats] It is meant to be pressed quickly, again and again.
 */

/**
 * A button that stays keeps its element, and with it the focus and a press that is under way.
 * @type {(row: HTMLElement, actions: Action[]) => void}
 */
export function showActions(row, actions) {
  const spare = [...row.querySelectorAll("button")];
  const buttons = actions.map(({ label }) => {
    const index = spare.findIndex(({ textContent }) => textContent === label);
    return index < 0 ? makeButton(label) : spare.splice(index, 1)[0];
  });
  for (const button of spare) button.remove();
  actions.forEach(({ run, isPrimary, isPressed, repeats }, index) => {
    const button = buttons[index];
    button.className = isPrimary ? "primary" : "";
    // `disabled` would drop the focus.
    setAttribute(button, "aria-disabled", !run && "true");
    setAttribute(button, "aria-pressed", isPressed !== undefined && String(isPressed));
    button.toggleAttribute("data-repeats", Boolean(repeats));
    button.onclick = run ? () => run() : null;
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
  });
}
