"""The reader's own ``.py`` files. As in Jupyter, Python keeps a module as it first imported it."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from .cells import Cell


class Modules:
    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._sources: dict[Path, tuple[object, bytes | None]] = {}  # a reload makes a new spec

    def behind(self, cell: Cell) -> dict[str, bool]:
        """To be called after every run. If the cell imports a module of hers, the files of them
        all, since one may import another, each with whether Python has it as it now stands.
        """
        paths = {}
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            origin = str(getattr(spec, "origin", ""))
            if origin.startswith(str(self._folder)) and origin.endswith(".py"):
                paths[name] = path = Path(origin)
                if path not in self._sources or self._sources[path][0] is not spec:
                    self._sources[path] = spec, _content(path)
        if not {_top(name) for name in paths} & {_top(name) for name in _imported(cell)}:
            return {}
        return {
            path.relative_to(self._folder).as_posix(): self._sources[path][1] == _content(path)
            for path in paths.values()
        }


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
