// Ignores the second half of a double press. The first half often replaces the control, and the second would then land
// on something that the player never chose.

const DOUBLE_PRESS_MS = 400;

/** How far a finger may stray between two taps, in pixels. */
const SAME_PLACE = 30;

const DROPPING_KEYS = ["Enter", " ", "ArrowDown"];

/** @type {{ time: number, key?: string, x?: number, y?: number } | undefined} */
let lastPress;

/** Guards every button, except those marked `data-repeats`, which are meant to be pressed again and again. */
export function guardPresses() {
  addEventListener("click", guardClick, { capture: true });
  addEventListener("keydown", guardKey, { capture: true });
}

/** @type {(event: MouseEvent) => void} A key on a button makes a click too, whose `detail` is 0. */
function guardClick(event) {
  if (buttonOf(event)) guard(event, event.detail === 0 ? { key: "Enter" } : { x: event.clientX, y: event.clientY });
}

/** @param {KeyboardEvent} event */
function guardKey(event) {
  const [button, isDropping] = [buttonOf(event), DROPPING_KEYS.includes(event.key)];
  if (!button || !(isDropping || /^[1-9]$/.test(event.key))) lastPress = undefined;
  // eslint-disable-next-line baseline/use-baseline -- Only Android was late with `repeat`, and it is false there.
  else if (event.repeat && event.key !== "ArrowDown") stop(event);
  // The board takes its keys itself, so they make no click.
  else if (button.matches(".column")) guard(event, { key: event.key === " " ? "Enter" : event.key });
}

/** @type {(event: Event) => Element | null} */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button:not([data-repeats])") : null);

/** @type {(event: Event, press: { key?: string, x?: number, y?: number }) => void} */
function guard(event, { key, x = 0, y = 0 }) {
  const { time = -Infinity, key: lastKey, x: lastX = 0, y: lastY = 0 } = lastPress ?? {};
  const isSecond = event.timeStamp - time < DOUBLE_PRESS_MS && key === lastKey && Math.hypot(x - lastX, y - lastY) < SAME_PLACE;
  if (isSecond) stop(event);
  else lastPress = { time: event.timeStamp, key, x, y };
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}
