// Run from the project's root, which is what the paths below are relative to.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["api/page/*.js"],
    rules: {
      "max-lines-per-function": ["error", { max: 30, skipComments: true }],
      // Text from a user's table must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
