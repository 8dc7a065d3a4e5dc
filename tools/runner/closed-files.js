// In the worker: tells the page of a file as soon as Python has closed, renamed or removed it.
// Stop ends the worker without a word, and would otherwise take a loop's checkpoints with it.

import { MAX_MEGABYTES } from "./limits.js";

const WRITING = 0b11; // among the flags of open()

// `send` gets { changed, bytes, isTail }. With no bytes, the file is gone or is too large to keep.
// Returns `tellRest`, for the end of a cell, and the hooks for Emscripten's FS.trackingDelegate.
export function closedFiles({ FS, PATH }, folder, send) {
  const [told, added] = [new Map(), new Map()]; // by path: its size as last told, and the bytes written since
  const pending = new Map(); // for each changed path, the file that must be closed before it is told

  const nodeAt = (path) => FS.analyzePath(path).object;
  const isFile = (path) => FS.isFile(nodeAt(path)?.mode);
  const isTooLarge = (path) => isFile(path) && FS.stat(path).size > MAX_MEGABYTES * 1e6;
  const isOpen = (path) => FS.streams.some((stream) => stream?.flags & WRITING && stream.node === nodeAt(path));

  function read(path, start, end) {
    const [stream, bytes] = [FS.open(path, "r"), new Uint8Array(end - start)];
    FS.read(stream, bytes, 0, bytes.length, start);
    FS.close(stream);
    return bytes;
  }

  function tell(path) {
    const size = isFile(path) && !isTooLarge(path) ? FS.stat(path).size : null;
    const start = told.get(path) + added.get(path) === size ? told.get(path) : 0; // so a log goes by its tail
    added.delete(path);
    if (size === null) told.delete(path);
    else told.set(path, size);
    const bytes = size === null ? null : read(path, start, size);
    send({ changed: path.slice(folder.length + 1), bytes, isTail: start > 0, isThere: isFile(path) });
  }

  function note(path, waitsFor = path) {
    if (path.startsWith(`${folder}/`) && !pending.has(path)) pending.set(path, waitsFor);
  }

  // Until the cell ends, what is open or too large leaves the browser's copy as it is.
  function tellClosed() {
    const closed = [...pending].filter((paths) => !paths.some(isOpen));
    for (const [path] of closed) pending.delete(path);
    for (const paths of closed) if (!paths.some(isTooLarge)) tell(paths[0]);
  }

  function noteMove(from, to) {
    for (const path of [to, from]) {
      told.delete(path);
      pending.delete(path);
      note(path, to);
    }
    if (!FS.isDir(FS.lstat(to).mode)) return;
    for (const name of FS.readdir(to)) if (!/^\.\.?$/.test(name)) noteMove(`${from}/${name}`, `${to}/${name}`);
  }

  function tellRest() {
    const paths = [...pending.keys()];
    pending.clear();
    paths.forEach(tell);
  }

  const plain = (path) => PATH.join(path, "."); // with no "..", and no "/" at its end
  const hooks = {
    onOpenFile: (path, flags) => flags & WRITING && note(plain(path)),
    onWriteToFile(path, count) {
      added.set(path, (added.get(path) ?? 0) + count);
      note(path);
    },
    onCloseFile: tellClosed,
    onMakeSymlink: (_, path) => note(PATH.isAbs(path) ? plain(path) : PATH.join(FS.cwd(), path)),
    onMovePath(from, to) {
      noteMove(plain(from), plain(to));
      tellClosed();
    },
    onDeletePath(path) {
      note(plain(path));
      tellClosed();
    },
  };
  return { tellRest, hooks };
}
