"""One namespace, changed only by running code, as in Jupyter.

There is one convenience. Cells above are run to supply the names that a cell lacks. Such a run
never replaces a name of the reader's: one that a cell she ran has set, or that her code has used.
"""

import builtins
from collections.abc import Collection
from itertools import count
from typing import Any

from .cells import Cell
from .digest import digest
from .figures import Settings
from .kernel import Kernel
from .modules import Modules
from .output import Send
from .statements import STAR
from .supply import Binding, Plan


class Session:
    def __init__(self, send: Send, names: dict[str, Any]) -> None:
        self.names, self.kernel, self._send = names, Kernel(send, names), send
        self._bindings: dict[str, Binding] = {}
        self._asked: set[str] = set()  # the cells that she has run
        self._starred: set[str] = set()  # those whose `import *` has been run
        self._numbers, self._modules = count(1), Modules()

    def run(
        self,
        cells: list[dict[str, Any]],
        id: str,
        *,
        unasked: bool = False,
        outdated: Collection[int] = (),
        settings: Settings | None = None,
        machines: Settings | None = None,
    ) -> str | None:
        """Return the id of the cell that ended in an error, if one did.

        ``unasked`` is for a figure that follows her code: it is not drawn from ``outdated`` runs.
        ``settings`` has, for each cell, what the reader has done to its figures, and ``machines``
        what she has built in its workbench.
        """
        chapter = [Cell(**cell) for cell in cells]
        goal, failed = next(cell for cell in chapter if cell.id == id), None
        done: set[tuple[Cell, str]] = set()

        def obstacle(cell: Cell, name: str) -> str:
            return "done" if (cell, name) in done else self._obstacle(cell, name)

        def execute(cell: Cell, wanted: set[str] | None) -> str | None:
            is_whole = cell is goal or any(cell.kind(name) == "value" for name in wanted or ())
            names = cell.sets if is_whole else wanted or set()
            done.update((cell, name) for name in names)
            if cell is not goal:
                why = [name for name in wanted or () if not is_whole or cell.kind(name) == "value"]
                self._send({"supplying": cell.id, "names": sorted(why), "whole": is_whole})
            return None if self._execute(cell, wanted, is_whole) else cell.id

        self.kernel.figures.catch_up(settings or {}, machines or {})
        plan = Plan(chapter, goal, self._bindings, outdated, obstacle)
        if unasked and (plan.rests_on_outdated or plan.withheld):
            self._send({"waits": [why for _, why in plan.withheld.values()]})
            return None
        # What a cell really sets is known only once it has run, so each step has a fresh plan.
        while plan.steps and not failed:
            first = min(plan.steps, key=chapter.index)
            failed = execute(first, plan.steps[first])
            plan = Plan(chapter, goal, self._bindings, outdated, obstacle)
        if not failed:
            for cell, (name, why) in plan.withheld.items():
                if why != "done":
                    self._send({"withheld": cell.id, "name": name, "why": why})
            failed = execute(goal, goal.sets if unasked else None)
        if failed == goal.id:
            self._tell_of_cells_below(chapter, goal, plan.lacking)
        self.kernel.figures.report()
        return failed

    def _tell_of_cells_below(self, chapter: list[Cell], goal: Cell, lacking: set[str]) -> None:
        below = [cell for cell in chapter[chapter.index(goal) + 1 :] if not cell.solution]
        for name in sorted(lacking - vars(builtins).keys()):
            setters = [cell for cell in below if name in cell.sets and cell.id not in self._asked]
            if setters:
                self._send({"withheld": setters[0].id, "name": name, "why": "below"})

    def _obstacle(self, cell: Cell, name: str) -> str:
        if cell.id in self._asked or (name == STAR and cell.id in self._starred):
            return "ran"
        if cell.stopped and cell.kind(name) != "import":
            return "stopped"
        if cell.kind(name) != "value":
            return ""
        return "changes" if any(map(self._is_hers, cell.changes)) else ""

    def _is_hers(self, name: str) -> bool:
        return name in self._bindings and self._bindings[name].is_hers

    def _execute(self, cell: Cell, wanted: set[str] | None, is_whole: bool) -> bool:
        """``wanted`` is None for a cell that she has asked to run."""
        inputs: dict[str, Binding] = {}

        def take(name: str) -> set[str]:
            if is_whole and name in self._bindings:
                inputs[name] = self._bindings[name]
            return inputs[name].later if name in inputs else set()

        later, kept = cell.trace(take), self._protected(cell, wanted)
        held = {name: self.names[name] for name in kept & self.names.keys()}
        outcome = self.kernel.run(cell, None if is_whole else wanted)
        for name in kept - held.keys():
            self.names.pop(name, None)
        self.names.update(held)

        number, sets = next(self._numbers), outcome.sets - kept
        for name in sets:
            carried = later.get(name, set())
            self._bindings[name] = Binding(cell, number, cell.kind(name), carried, wanted is None)
        if is_whole or STAR in (wanted or ()):
            self._starred.add(cell.id)
        if wanted is None:
            self._asked.add(cell.id)
            for bound in inputs.values():
                bound.is_hers |= cell.is_readers and not bound.cell.hidden
        used = [(name, bound.run, bound.kind) for name, bound in sorted(inputs.items())]
        # The book's code gives the same from the same. Hers may not, as in n += 1.
        left = {
            name: digest(self.names.get(name)) if cell.is_readers else None
            for name in sorted(sets)
            if cell.kind(name) != "import" and name in cell.sets
        }
        modules = self._modules.behind([cell, *(bound.cell for bound in inputs.values())])
        files = sorted(outcome.read - modules.keys())
        facts = {"inputs": used, "sets": left, "files": files, "modules": modules}
        self._send({"ran": cell.id, "number": number, "whole": is_whole, **facts})
        return not outcome.error

    def _protected(self, cell: Cell, wanted: set[str] | None) -> set[str]:
        """The names that a cell must leave as they are, if she has not asked for it."""
        if wanted is None:
            return set()
        return {
            name
            for name, bound in self._bindings.items()
            if bound.is_hers or (name not in wanted and bound.cell.id != cell.id)
        }
