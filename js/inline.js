// Writes dist/inline: the package again, with each binary file as a JavaScript module that is imported when needed.
//
// esbuild and Vite's dev server move a package's code away from its other files, but they do follow imports. The
// `exports` in package.json send them here, and everything else to the smaller binary files.

import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

cpSync("src", "dist/inline", { recursive: true });

const paths = ["fourinarow.wasm", ...readdirSync("dist/books").map((name) => `books/${name}`)];
const imports = paths.map((path) => {
  const name = path.replace("books/", "");
  writeFileSync(`dist/inline/${name}.js`, `export default "${readFileSync(`dist/${path}`, "base64")}";\n`);
  return `  "${name}": () => import("./${name}.js"),`;
});

writeFileSync(
  "dist/inline/files.js",
  `const files = {
${imports.join("\n")}
};

async function read(name) {
  if (!files[name]) throw new Error(\`the package has no \${name}\`);
  const text = atob((await files[name]()).default);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export const wasmFile = () => read("fourinarow.wasm");
export const bookFile = (size) => read(\`\${size}.book\`);
export const puzzlesFile = () => read("7x6.puzzles");
`,
);
