"""Which files of Python's folder a cell reads, writes and removes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .opening import listeners
from .output import Send


def is_within(path: Path, folder: Path) -> bool:
    return path.is_relative_to(folder) and "__pycache__" not in path.parts


class Folder:
    def __init__(self) -> None:
        self._path = Path.cwd()

    @contextmanager
    def watched(self, send: Send) -> Iterator[set[str]]:
        """Afterwards, the set has the files that were opened, or looked for, and not written."""
        before, read, opened = self._stamps(), set[str](), set[Path]()

        def note(path: Path, _: int) -> None:
            if is_within(path, self._path):
                opened.add(path)

        listeners.append(note)
        try:
            yield read
        finally:
            listeners.remove(note)
        after = self._stamps()
        written = {name for name, stamp in after.items() if before.get(name) != stamp}
        for name in sorted(written):
            send({"wrote": name})
        for name in sorted(before.keys() - after.keys()):
            send({"removed": name})
        read |= {path.relative_to(self._path).as_posix() for path in opened} - written

    def _stamps(self) -> dict[str, tuple[int, int, int]]:
        found = {}
        for path in self._path.rglob("*"):
            if path.is_file() and is_within(path, self._path):
                about = path.stat()
                stamp = (about.st_mtime_ns, about.st_size, about.st_ino)
                found[path.relative_to(self._path).as_posix()] = stamp
        return found
