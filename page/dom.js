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

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @type {(id: string, text: string) => void} */
export const write = (id, text) => find(id, HTMLElement).replaceChildren(text);

/** @type {(id: string, shown: boolean) => void} */
export const show = (id, shown) => void (find(id, HTMLElement).hidden = !shown);

/** @type {(id: string) => HTMLButtonElement} */
export const button = (id) => find(id, HTMLButtonElement);

/** @type {(word: string) => string} */
export const title = (word) => word.charAt(0).toUpperCase() + word.slice(1);
