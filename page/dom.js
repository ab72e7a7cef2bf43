// Making and finding elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick?: () => void, className?: string) => HTMLButtonElement} */
export function makeButton(label, onclick, className = "") {
  const button = make("button", className, label);
  button.type = "button";
  if (onclick) button.onclick = () => onclick();
  return button;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function findAs(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const find = (id) => findAs(id, HTMLElement);

/**
 * The same text is left alone, or a screen reader would read it out again.
 * @type {(id: string, ...content: (Node | string)[]) => void}
 */
export function write(id, ...content) {
  const element = find(id);
  if (content.length !== 1 || content[0] !== element.textContent) element.replaceChildren(...content);
}

/** @type {(element: Element, name: string, value: string | false | undefined) => void} Without a value, removes it. */
export function setAttribute(element, name, value) {
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** @type {(word: string) => string} */
export const title = (word) => word.charAt(0).toUpperCase() + word.slice(1);
