import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target", "checks/generated", "checks/.venv", "js/dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { languageOptions: { globals: globals.browser } },
  { ignores: ["page/**"], languageOptions: { globals: globals.node } },
  // What all browsers had by the end of 2022 works in any from 2023 on. Types let the rule see methods too.
  {
    files: ["page/**/*.js"],
    ignores: ["page/docs.js"],
    plugins: { baseline },
    languageOptions: {
      parser: typescript.parser,
      // A "single run" reads only from disk, and the test of this rule hands it text.
      parserOptions: { project: "./tsconfig.json", tsconfigRootDir: import.meta.dirname, disallowAutomaticSingleRunInference: true },
    },
    rules: {
      "baseline/use-baseline": ["error", { available: 2022, includeWebApis: { preset: "type-aware" }, includeJsBuiltins: { preset: "type-aware" } }],
    },
  },
];
