import { readFileSync, readdirSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The view's files are joined into one scope, so each may use what another declares at its top.
const VIEW = "rbmlib/widgets/view";
const parts = readdirSync(VIEW).filter((name) => name.endsWith(".js"));
const declared = (name) => [...readFileSync(`${VIEW}/${name}`, "utf8").matchAll(/^(?:const|function) (\w+)/gm)].map((match) => match[1]);
const view = parts.map((name) => ({
  files: [`${VIEW}/${name}`],
  languageOptions: {
    sourceType: name === "jupyter.js" ? "module" : "script",
    globals: Object.fromEntries(parts.flatMap(declared).map((other) => [other, declared(name).includes(other) ? "off" : "readonly"])),
  },
  rules: { "no-unused-vars": ["error", { vars: "local" }] },
}));

export default [
  { ignores: [".venv", "_build", "build"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tools/runner/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["tools/runner/bytecode.mjs"], languageOptions: { globals: globals.node } },
  { files: ["tools/mark/sandbox.mjs"], languageOptions: { globals: globals.denoBuiltin } },
  ...view,
];
