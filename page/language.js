// The page's own words, in the browser's language. They are written in English, and `languages/` has translations.

import { fillIn } from "./text.js";

const LANGUAGES = ["en", "es", "de", "fr", "pt"];

export const language = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]).find((tag) => LANGUAGES.includes(tag)) ?? "en";

/** @type {Record<string, string | undefined>} */
let translations = {};

/** If the translations cannot be fetched, the page stays in English. */
export async function loadLanguage() {
  if (language === "en") return;
  translations = await fetch(`page/languages/${language}.json`).then((response) => response.json()).catch(() => ({}));
  translateDocument();
}

/** @type {import("./text.js").Say} */
export const t = (sentence, values) => fillIn(translations[sentence] ?? sentence, values);

/** @type {(count: number, one: string, several: string) => string} */
export const plural = (count, one, several) => t(new Intl.PluralRules(language).select(count) === "one" ? one : several, { count });

/** Translates what index.html says. */
function translateDocument() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("title, body *")) {
    const label = element.getAttribute("aria-label");
    if (label) element.setAttribute("aria-label", t(label));
    for (const node of element.childNodes) {
      if (node instanceof Text) node.data = node.data.replace(/\S(.*\S)?/s, (text) => t(text.replace(/\s+/g, " ")));
    }
  }
}
