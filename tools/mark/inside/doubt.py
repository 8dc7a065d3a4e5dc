"""Whether a check may have failed only because it ran here, and not where the student ran it."""

import ast
import traceback
from types import ModuleType
from typing import Any

from ...runner.in_page.cells import Cell
from ...runner.in_page.magics import UsageError
from ...runner.in_page.output import refuse_input
from ...runner.in_page.statements import STAR


class Doubts:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._spoiled: dict[str, str] = {}  # names, each with the step that failed to make it
        self._made_from: dict[str, set[str]] = {}
        self._declared: set[str] = set()  # as global, by a function that may set them

    def after(self, step: Cell, has_failed: bool) -> None:
        if has_failed:
            # It may have been meant to fill what it reaches, as in `fill(table, "mine.csv")`.
            used = set(filter(self._is_data, self._reach(_reads(step))))
            self._spoiled |= dict.fromkeys(step.sets | used, step.id)
            return
        self._declared |= (declared := _declared_in(step))
        for name in step.sets:
            if name not in step.changes | {STAR}:
                self._spoiled.pop(name, None)
                self._made_from[name] = set()
            self._made_from.setdefault(name, set()).update(_reads(step), declared)

    def about(self, step: Cell, error: BaseException | None) -> str:
        """Why a check that failed in this step, perhaps by ``error``, settles nothing. Or ""."""
        if error and _is_for_want_of_something(error):
            return "it needs something that the marker's Python lacks."
        names = self._reach(_reads(step)) | ({STAR} if isinstance(error, NameError) else set())
        if not (spoiled := sorted(names & self._spoiled.keys())):
            return ""
        return f"it may depend on {self._spoiled[spoiled[0]]}, which went wrong here."

    def _reach(self, names: set[str]) -> set[str]:
        while more := set[str]().union(*(self._made_from.get(name, ()) for name in names)) - names:
            names = names | more
        return names

    def _is_data(self, name: str) -> bool:
        thing = self._names.get(name)
        is_value = thing is not None and not callable(thing) and not isinstance(thing, ModuleType)
        return is_value or name in self._declared


def _reads(step: Cell) -> set[str]:
    return {name for one in step.statements for name in one.reads | one.later}


def _declared_in(step: Cell) -> set[str]:
    nodes = (node for one in step.statements for node in ast.walk(one.node))
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def _is_for_want_of_something(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return isinstance(error, ImportError | OSError | MemoryError | UsageError) or any(
        frame.f_code is refuse_input.__code__ for frame, _ in frames
    )
