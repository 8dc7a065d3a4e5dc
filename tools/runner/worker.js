// Python's own thread. Its first message holds Python itself, and each later one a file or a request.

import { closedFiles } from "./closed-files.js";
import { unpack } from "./unpack.js";

let [python, call, folder, files] = [null, null, "", null];

function post(json) {
  const event = JSON.parse(json);
  if ("end" in event) files.tellRest();
  postMessage({ event });
}

async function start(parts) {
  // Pyodide fetches its parts by name. There is no server, so they come from the message.
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1);
    if (!(name in parts)) throw new TypeError("Python in the page has no network.");
    const headers = { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "" };
    return new Response(await unpack(parts[name]).arrayBuffer(), { headers });
  };
  const load = async (name) => import(`data:text/javascript,${encodeURIComponent(await unpack(parts[name]).text())}`);
  const [{ loadPyodide }, wasm] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(load));
  python = await loadPyodide({ indexURL: "file:///pyodide/", createPyodideModule: wasm.default, stdin: () => null });
  postMessage({ event: {} });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await unpack(parts["packages.zip"]).arrayBuffer(), "zip", { extractDir });
  const { truncate } = python.FS; // the one change of which Emscripten tells no hook
  python.FS.truncate = (path, size) => {
    truncate(path, size);
    if (typeof path === "string") python.FS.close(python.FS.open(path, "r+"));
  };
  [folder, call] = [python.FS.cwd(), python.pyimport("in_page.entry").start(post)];
}

// With no bytes, the file is removed.
function put({ name, bytes }) {
  const path = `${folder}/${name}`;
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (bytes) python.FS.writeFile(path, bytes);
  else if (python.FS.analyzePath(path).exists) python.FS.unlink(path);
}

function answer({ method, given }) {
  files = closedFiles(python, folder, (event) => postMessage({ event }));
  python.FS.trackingDelegate = method === "run" ? files.hooks : {};
  const json = call(method, JSON.stringify(given));
  python.FS.trackingDelegate = {};
  return JSON.parse(json);
}

onmessage = async ({ data }) => {
  try {
    if (data.parts) await start(data.parts);
    else if (data.name) put(data);
    postMessage({ answer: data.method ? answer(data) : null });
  } catch (error) {
    postMessage({ crash: String(error?.message ?? error) });
  }
};
