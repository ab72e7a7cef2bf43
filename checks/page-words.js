// Finds every sentence that the page can say.

import { readFileSync, readdirSync } from "node:fs";

export const PAGE = `${import.meta.dirname}/../page`;

export function sentences() {
  const scripts = readdirSync(PAGE, { recursive: true }).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(`${PAGE}/${name}`, "utf8")).join("\n");
  const html = readFileSync(`${PAGE}/index.html`, "utf8");
  const found = [...code.matchAll(/\bt\("([^"]+)"|\bplural\(\w+, "([^"]+)", "([^"]+)"/g)].flatMap((match) => match.slice(1));
  const shown = [...html.matchAll(/>([^<]+)<|aria-label="([^"]+)"/g)].map((match) => (match[1] ?? match[2]).trim().replace(/\s+/g, " "));
  return [...new Set([...shown, ...found])].filter((sentence) => /[a-z]/.test(sentence ?? ""));
}
