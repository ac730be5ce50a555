// The linter's rules. Those that need types apply to the page's source only.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  // Scripts run in Node, and hand functions to a browser, so they use the globals of both.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, typescript.configs.stylistic],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      // Names and chat come from strangers, and must stay text.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
        "JSXIdentifier[name='dangerouslySetInnerHTML']",
      ],
    },
  },
);
