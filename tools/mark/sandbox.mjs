// The page's Python, under Deno. A request comes on standard input, and events leave as lines of JSON.

import { loadPyodide } from "./pyodide.mjs";

const ignore = () => {};
const python = await loadPyodide({ indexURL: import.meta.dirname, stdin: () => null, stdout: ignore, stderr: ignore });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(Deno.readFileSync(new URL("packages.zip", import.meta.url)), "zip", { extractDir });
Deno.permissions.revokeSync({ name: "read" }); // the only one that it had

const request = await new Response(Deno.stdin.readable).text();
python.pyimport("tools.mark.inside.marker").serve(request, console.log);
