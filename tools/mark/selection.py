"""Which of a notebook's cells are the student's own, and which must never run."""

import re
from dataclasses import dataclass, replace

from ..checks import checks_in
from .chapters import Cell, Chapter


@dataclass
class Selection:
    cells: list[Cell]
    """Hers and the book's, but no solution and no untouched starter."""
    hers: list[Cell]
    left_out: list[Cell]
    """Solution cells with text that is not the book's."""
    notes: list[str]

    def has_written(self, number: str, sources: list[Chapter]) -> bool:
        """Whether any code of hers, run or not, could be meant for this exercise."""
        (chapter,) = (one for one in sources if number in one.exercises)
        starters = {cell.id for cell in chapter.cells if number in dict(checks_in(cell.code))}
        return any(
            cell.id in starters
            or number in dict(checks_in(cell.code))
            or re.search(rf"\b{chapter.exercises[number]}\b", cell.code)
            for cell in self.hers + self.left_out
        )


def select(cells: list[Cell], sources: list[Chapter]) -> Selection:
    """A solution is known by its tag, its id or its text, since any two can be lost."""
    books = [cell for chapter in sources for cell in chapter.cells]
    solutions = {cell.id: cell.code for cell in books if "solution" in cell.tags}
    # An untouched starter would undo an answer that she wrote above it.
    starters = {cell.code for cell in books if "starter" in cell.tags and checks_in(cell.code)}
    unchanged, found = {cell.code for cell in books}, Selection([], [], [], [])
    for cell in cells:
        is_solution = "solution" in cell.tags or cell.id in solutions
        for text in [text for text in solutions.values() if text in cell.code]:
            cell = replace(cell, code=cell.code.replace(text, "").rstrip())  # merged, or pasted
            if not is_solution:
                found.notes.append(f"Cell {cell.place} holds a solution, which was not run.")
        if not cell.code or cell.code.strip() in starters:
            continue
        if is_solution:
            found.left_out.append(cell)
            found.notes.append(f"Cell {cell.place} is an edited solution cell, and was not run.")
        else:
            found.cells.append(cell)
            found.hers += [cell] * (cell.code not in unchanged)
    return found
