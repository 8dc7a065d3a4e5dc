"""Which cells above must run so that a cell finds the names that it reads."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from .cells import Cell
from .statements import STAR


@dataclass
class Binding:
    """Where a name of the namespace came from."""

    cell: Cell
    run: int
    kind: str
    later: set[str]  # see Cell.trace
    is_hers: bool  # she ran the cell that set it, or code of her own has used it


class Plan:
    """``steps`` has the cells to run, each with the names that are wanted of it.

    ``obstacle`` says why a cell may not be run for the reader, if it may not. ``outdated`` has the
    numbers of the runs that no longer follow from her code and files.
    """

    def __init__(
        self,
        cells: list[Cell],
        goal: Cell,
        bindings: Mapping[str, Binding],
        outdated: Collection[int] = (),
        obstacle: Callable[[Cell, str], str] = lambda cell, name: "",
    ) -> None:
        self._cells, self._bindings = cells, bindings
        self._outdated, self._obstacle = outdated, obstacle
        self._traced: dict[Cell, dict[str, set[str]]] = {}
        self.steps: dict[Cell, set[str]] = {}
        self.sources: dict[str, Cell] = {}  # of the names that the goal itself is to be given
        self.withheld: dict[Cell, tuple[str, str]] = {}  # a name that it sets, and the obstacle
        self.lacking: set[str] = set()  # names that are not to be had
        self.rests_on_outdated = False
        self._goal = goal
        self._trace(goal)
        for setter in self._setters(STAR, goal):
            if not obstacle(setter, STAR):
                self.steps.setdefault(setter, set()).add(STAR)

    def _trace(self, cell: Cell) -> dict[str, set[str]]:
        if cell not in self._traced:
            self._traced[cell] = cell.trace(lambda name: self._take(name, cell))
        return self._traced[cell]

    def _take(self, name: str, reader: Cell) -> set[str]:
        bound = self._bindings.get(name)
        for setter in [] if bound and bound.is_hers else self._setters(name, reader):
            if bound and bound.cell.id == setter.id and self._holds(bound, setter):
                break
            if not (why := self._obstacle(setter, name)):
                return self._add(name, setter, reader)
            self.withheld[setter] = (name, why)
            # An older value will do only where this cell would have gone on from it, or left it.
            goes_on = why != "stopped" and any(name in one.reads for one in setter.statements)
            if why != "done" and not goes_on:
                break
        if not bound:
            self.lacking.add(name)
            return set()
        self.rests_on_outdated |= bound.kind == "value" and bound.run in self._outdated
        return bound.later

    def _setters(self, name: str, reader: Cell) -> list[Cell]:
        """Nearest first, but code of hers means her own ``rbm`` rather than the book's."""
        above = self._cells[: self._cells.index(reader)][::-1]
        # An answer must not come to depend on a solution, which a marker leaves out.
        found = [c for c in above if name in c.sets and (reader.solution or not c.solution)]
        return sorted(found, key=lambda cell: reader.is_readers and not cell.is_readers)

    def _holds(self, bound: Binding, setter: Cell) -> bool:
        if bound.kind == "value":
            return bound.run not in self._outdated
        return bound.cell.source == setter.source

    def _add(self, name: str, setter: Cell, reader: Cell) -> set[str]:
        self.steps.setdefault(setter, set()).add(name)
        if reader is self._goal:
            self.sources[name] = setter
        if setter.kind(name) == "value":
            return self._trace(setter).get(name, set())
        return set[str]().union(*(one.later for one in setter.statements if name in one.sets))


def inputs_from_the_top(cells: list[Cell]) -> dict[str, list[tuple[str, str, str]]]:
    """For each cell, the names that it reads, each with the id of its cell and its kind."""
    return {
        cell.id: [
            (name, setter.id, setter.kind(name))
            for name, setter in sorted(Plan(cells, cell, {}).sources.items())
        ]
        for cell in cells
    }
