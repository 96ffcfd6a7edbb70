import js from "@eslint/js";
import webApis from "eslint-plugin-compat";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["page/messages.ts"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    // The type check knows which names exist, in the browser and in Node.js.
    rules: { "no-undef": "off" },
  },
  // The page may use only the web APIs that the browsers in package.json have.
  { files: ["page/*.ts"], extends: [webApis.configs["flat/recommended"]] },
);
