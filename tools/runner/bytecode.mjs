// node bytecode.mjs PACKAGES.zip OUT.zip: start the page's Python, and let it compile what it imports.

import { readFileSync, writeFileSync } from "node:fs";

import { loadPyodide } from "pyodide";

const [packages, out] = process.argv.slice(2);
const python = await loadPyodide();
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(new Uint8Array(readFileSync(packages)), "zip", { extractDir });
python.pyimport("in_page.bytecode").write("/tmp/bytecode.zip");
writeFileSync(out, python.FS.readFile("/tmp/bytecode.zip"));
