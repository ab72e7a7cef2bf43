// The browser's storage, as all tabs share it. Each fact has a key of its own and is read afresh, so no tab writes
// a stale copy over what another has saved. Where storage is refused or full, a value lasts until the page is closed.

const PREFIX = "fourinarow.";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Record<Area, Map<string, unknown>>} */
const unsaved = { localStorage: new Map(), sessionStorage: new Map() };

/** @type {Set<(key: string | undefined) => void>} Each is told the key that changed, or none if all did. */
const listeners = new Set();

/** @type {(key: string | undefined) => void} */
const announce = (key) => listeners.forEach((listener) => listener(key));

addEventListener("storage", ({ key }) => announce(key?.slice(PREFIX.length)));
// A page that comes back from the browser's history has heard nothing meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && announce(undefined));

/** @type {(key: string, area?: Area) => unknown} */
export function read(key, area = "localStorage") {
  if (unsaved[area].has(key)) return unsaved[area].get(key);
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: unknown, area?: Area) => void} `undefined` removes the key. */
export function write(key, value, area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    unsaved[area].delete(key);
  } catch {
    unsaved[area].set(key, value);
  }
  announce(key);
}

/** Whether all that was written has reached the storage. */
export const isAllStored = () => unsaved.localStorage.size === 0;

function keys() {
  const found = new Set(unsaved.localStorage.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
  } catch {
    // Storage is refused, so there are only the unsaved keys.
  }
  return [...found];
}

/**
 * What is kept under a name. A value that is damaged counts as absent.
 * @template Value
 */
class Kept {
  /**
   * @param {string} name
   * @param {(value: Partial<Value>) => boolean} isSound
   */
  constructor(name, isSound) {
    this.name = name;
    this.isSound = isSound;
  }

  /** @param {string} key */
  owns(key) {
    return key === this.name || key.startsWith(`${this.name}.`);
  }

  /**
   * @protected
   * @param {string} key
   * @param {Area} [area]
   */
  load(key, area) {
    const value = /** @type {Value | undefined} */ (read(key, area));
    return value && this.isSound(value) ? value : undefined;
  }

  /** @protected */
  keys() {
    return keys().filter((key) => this.owns(key));
  }

  clear() {
    for (const key of this.keys()) write(key, undefined);
  }
}

/**
 * A value of which each tab has its own. A new tab starts from the one last set in any.
 * @template Value
 * @extends {Kept<Value>}
 */
export class Slot extends Kept {
  get() {
    return this.load(this.name, "sessionStorage") ?? this.load(this.name);
  }

  /** @param {Value} value */
  set(value) {
    write(this.name, value, "sessionStorage");
    write(this.name, value);
  }
}

/**
 * Items that all tabs share: one under each `name.id`, and perhaps one under the bare name.
 * @template {{ id: string }} Item
 * @extends {Kept<Item>}
 */
export class Collection extends Kept {
  /** @param {string} id */
  get(id) {
    return this.load(`${this.name}.${id}`);
  }

  all() {
    return this.keys().flatMap((key) => this.load(key) ?? []);
  }

  /** @param {Item} item */
  put(item) {
    write(`${this.name}.${item.id}`, item);
  }

  /**
   * Changes an item, unless it has been removed meanwhile.
   * @param {string} id
   * @param {Partial<Item>} change
   */
  amend(id, change) {
    for (const key of this.keys()) {
      const item = this.load(key);
      if (item?.id === id) write(key, { ...item, ...change });
    }
  }

  /** @param {string} id */
  remove(id) {
    for (const key of this.keys()) if (this.load(key)?.id === id) write(key, undefined);
  }
}

/**
 * Calls `react` now, and again once after each batch of changes to any of `kept`, in this tab or another.
 * @type {(kept: { owns(key: string): boolean }[], react: () => void, signal?: AbortSignal) => void}
 */
export function watch(kept, react, signal) {
  let isDue = false;
  const listener = (/** @type {string | undefined} */ key) => {
    if (isDue || (key !== undefined && !kept.some((it) => it.owns(key)))) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      if (!signal?.aborted) react();
    });
  };
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
  react();
}
