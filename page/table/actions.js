// A row of buttons, made from a list.

import { makeButton, setAttribute } from "../dom.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(() => void) | undefined | false} run Without it, the button is dimmed.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isPressed]
 */

/**
 * A button that stays keeps its element, and with it the focus and a press that is under way.
 * @type {(row: HTMLElement, actions: Action[]) => void}
 */
export function showActions(row, actions) {
  const old = [...row.querySelectorAll("button")];
  for (const button of old) if (!actions.some(({ label }) => label === button.textContent)) button.remove();
  actions.forEach(({ label, run, isPrimary, isPressed }, index) => {
    const button = old.find(({ textContent }) => textContent === label) ?? makeButton(label);
    button.className = isPrimary ? "primary" : "";
    // `disabled` would drop the focus.
    setAttribute(button, "aria-disabled", !run && "true");
    setAttribute(button, "aria-pressed", isPressed !== undefined && String(isPressed));
    button.onclick = run ? () => run() : null;
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
  });
}
