// Sentences with gaps in them.

/** @typedef {(sentence: string, values?: Record<string, string | number>) => string} Say */

/** @type {Say} Puts each value in the place of its `{name}`. */
export const fillIn = (sentence, values = {}) => sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
