"""The reader's own ``.py`` files. As in Jupyter, Python keeps a module as it first imported it."""

import ast
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path
from traceback import walk_stack
from typing import Any

from .cells import Cell
from .opening import is_within, listeners

_read: list[tuple[ModuleSpec, Path]] = []  # by a module as it was imported, since the last run


def _note(path: Path) -> None:
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_code.co_name == "<module>" and (spec := frame.f_globals.get("__spec__")):
            _read.append((spec, path))
            return


listeners.append(_note)


class Modules:
    def __init__(self) -> None:
        self._folder = Path.cwd()
        # By name: the spec, which a reload makes anew, and the files that the module was made from.
        self._loaded: dict[str, tuple[ModuleSpec, dict[Path, bytes | None]]] = {}

    def behind(self, cells: list[Cell]) -> dict[str, bool]:
        """To be called after every run, with its cell and those whose names it used.

        If one of them can import a module of hers, the files behind all her modules, since one may
        import another, each with whether Python has it as it now stands.
        """
        self._catch_up()
        hers = {_top(name) for name in self._loaded}
        imported = (name for cell in cells for name in _imported(cell))
        if not hers or not any(name == "importlib" or _top(name) in hers for name in imported):
            return {}
        found: dict[str, bool] = {}
        for _, files in self._loaded.values():
            for path, content in files.items():
                name = path.relative_to(self._folder).as_posix()
                found[name] = found.get(name, True) and content == _content(path)
        return found

    def _catch_up(self) -> None:
        known, self._loaded = self._loaded, {}
        for name, module in list(sys.modules.items()):
            spec: Any = getattr(module, "__spec__", None)
            origin = str(getattr(spec, "origin", ""))
            if name in known and known[name][0] is spec:
                self._loaded[name] = known[name]
            elif origin.startswith(str(self._folder)) and origin.endswith(".py"):
                paths = {Path(origin), *(path for by, path in _read if by is spec)}
                hers = sorted(path for path in paths if is_within(path, self._folder))
                self._loaded[name] = spec, {path: _content(path) for path in hers}
        _read.clear()


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _top(name: str) -> str:
    return name.partition(".")[0]


def _imported(cell: Cell) -> Iterator[str]:
    for statement in cell.statements:
        for node in ast.walk(statement.node):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module
