"""A cell of a chapter, and the names that it takes from other cells and leaves to them."""

import ast
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .magics import as_python
from .statements import Statement

_ASSIGNED = re.compile(r"^(?:def +|class +|(?=\w+ *=))(\w+)", re.M)


@lru_cache(maxsize=500)
def _statements(source: str) -> list[Statement] | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # running the cell will give them
            return [Statement(node) for node in ast.parse(as_python(source)).body]
    except (SyntaxError, ValueError, RuntimeError):
        return None


@dataclass(eq=False)
class Cell:
    id: str
    source: str
    original: str | None
    """The book's code, or None for a cell that the reader has added."""
    solution: bool = False
    hidden: bool = False
    """It draws a figure, and the reader cannot see its code."""
    stopped: bool = False
    """It was cut short, or it is hers and ran before a Stop."""

    @property
    def is_readers(self) -> bool:
        return self.source != self.original

    @cached_property
    def statements(self) -> list[Statement]:
        return _statements(self.source) or []

    @cached_property
    def sets(self) -> set[str]:
        if _statements(self.source) is None:  # who needs it must meet its error, not an older value
            meant = _statements(self.original or "") or []
            return set(_ASSIGNED.findall(self.source)).union(*(one.sets for one in meant))
        return set[str]().union(*(one.sets for one in self.statements))

    @property
    def changes(self) -> set[str]:
        """The names of other cells' things that it plainly changes in place."""
        changed, own = set[str](), set[str]()
        for statement in self.statements:
            changed |= statement.changes - own
            own |= statement.sets
        return changed

    def kind(self, name: str) -> str:
        """See `Statement.kind`."""
        kinds = {one.kind for one in self.statements if name in one.sets}
        return kinds.pop() if len(kinds) == 1 else "value"

    def trace(self, take: Callable[[str], set[str]]) -> dict[str, set[str]]:
        """Call ``take`` once with each name that the cell takes from outside itself.

        To use a function, or anything that may hold one, is to read the names in its body too.
        ``take`` returns those, and the result has them for each name that this cell sets.
        """
        own: dict[str, set[str]] = {}
        taken: dict[str, set[str]] = {}

        def reach(names: set[str]) -> set[str]:
            found, due = set[str](), sorted(names)
            while due:
                if (name := due.pop()) not in own and name not in taken:
                    taken[name] = take(name)
                more = (own[name] if name in own else taken[name]) - found
                found |= more
                due += sorted(more)
            return found

        for statement in self.statements:
            carried = reach(statement.reads) | statement.later
            own |= dict.fromkeys(statement.sets, carried)
            if not isinstance(statement.node, ast.FunctionDef | ast.ClassDef):
                reach(statement.later)
        return own
