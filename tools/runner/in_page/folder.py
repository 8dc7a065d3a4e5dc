"""Which files of Python's folder a cell reads, imports, writes and removes."""

import ast
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .output import Send

_opened: list[set[str]] = []  # has one item while a cell runs


def _hear(event: str, given: tuple[Any, ...]) -> None:
    if event == "open" and _opened and not isinstance(given[0], int):
        _opened[-1].add(os.path.abspath(os.fsdecode(given[0])))


sys.addaudithook(_hear)


def _modules(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


class Folder:
    def __init__(self) -> None:
        self._path = Path.cwd()
        self._imported: dict[str, tuple[int, int, int]] = {}  # her .py files, at the last import

    @contextmanager
    def watched(self, send: Send) -> Iterator[set[str]]:
        """Afterwards, the set has the files that were opened, or looked for, and not written."""
        before, read = self._stamps(), set[str]()
        _opened.append(set())
        try:
            yield read
        finally:
            opened = {path for path in map(Path, _opened.pop()) if self._is_ours(path)}
        after = self._stamps()
        written = {name for name, stamp in after.items() if before.get(name) != stamp}
        for name in sorted(written):
            send({"wrote": name})
        for name in sorted(before.keys() - after.keys()):
            send({"removed": name})
        read |= {path.relative_to(self._path).as_posix() for path in opened} - written

    def before_importing(self, statement: ast.stmt) -> set[str]:
        """All her ``.py`` files, if the statement imports one of them.

        If any has changed, they are imported afresh, or Update would repeat the old result.
        """
        tops = {name.partition(".")[0] for name in _modules(statement)}
        if not tops:
            return set()
        now = {name: stamp for name, stamp in self._stamps().items() if name.endswith(".py")}
        hers = {name.removesuffix(".py").partition("/")[0] for name in now}
        if not tops & hers:
            return set()
        if now != self._imported:
            for name, module in list(sys.modules.items()):
                if name.partition(".")[0] in hers and self._is_from_here(module):
                    del sys.modules[name]
            importlib.invalidate_caches()
            self._imported = now
        return set(now)

    def _is_from_here(self, module: object) -> bool:
        return self._is_ours(Path(getattr(module, "__file__", None) or ""))

    def _is_ours(self, path: Path) -> bool:
        return path.is_relative_to(self._path) and "__pycache__" not in path.parts

    def _stamps(self) -> dict[str, tuple[int, int, int]]:
        found = {}
        for path in self._path.rglob("*"):
            if path.is_file() and self._is_ours(path):
                about = path.stat()
                stamp = (about.st_mtime_ns, about.st_size, about.st_ino)
                found[path.relative_to(self._path).as_posix()] = stamp
        return found
