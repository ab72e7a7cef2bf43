import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target", "checks/generated", "checks/.venv", "js/dist"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { languageOptions: { globals: globals.browser } },
  { ignores: ["page/**"], languageOptions: { globals: globals.node } },
];
