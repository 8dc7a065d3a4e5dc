// In the worker: tells the page of a file as soon as Python has closed, renamed or removed it.
// Stop ends the worker without a word, and would otherwise take a loop's checkpoints with it.

import { MAX_MEGABYTES } from "./limits.js";

// `send` gets { changed, bytes, isTail }. With no bytes, the file is gone or is too large to keep.
// Returns `tell`, which sends a file whole, and the hooks for Emscripten's FS.trackingDelegate.
export function closedFiles({ FS, PATH }, folder, send) {
  const [told, written] = [new Map(), new Map()]; // by path: its size as last told, and the bytes written since

  function read(path, start, end) {
    const [stream, bytes] = [FS.open(path, "r"), new Uint8Array(end - start)];
    FS.read(stream, bytes, 0, bytes.length, start);
    FS.close(stream);
    return bytes;
  }

  function tell(given, added = NaN) {
    const path = PATH.normalize(given);
    written.delete(path);
    if (!path.startsWith(`${folder}/`)) return;
    const { object } = FS.analyzePath(path);
    const size = object && FS.isFile(object.mode) ? FS.stat(path).size : Infinity;
    const start = told.get(path) + added === size ? told.get(path) : 0; // a log is not sent whole for every line
    const bytes = size <= MAX_MEGABYTES * 1e6 ? read(path, start, size) : null;
    if (bytes) told.set(path, size);
    else told.delete(path);
    send({ changed: path.slice(folder.length + 1), bytes, isTail: start > 0 });
  }

  function moved(from, to) {
    const inside = [...told.keys()].filter((path) => path.startsWith(`${from}/`)).map((path) => path.slice(from.length));
    for (const rest of ["", ...inside]) for (const root of [to, from]) tell(root + rest);
  }

  const hooks = {
    onWriteToFile: (path, count) => written.set(path, (written.get(path) ?? 0) + count),
    onCloseFile: (path) => written.has(path) && tell(path, written.get(path)),
    onMovePath: (from, to) => moved(PATH.join(from, "."), to),
    onDeletePath: (path) => tell(path),
  };
  return { tell, hooks };
}
