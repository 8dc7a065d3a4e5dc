"""Reading a notebook, and finding which of the book's exercises it answers."""

import json
import re
from dataclasses import dataclass
from functools import cache

from .. import ROOT
from ..checks import checks_in

_VERDICT = re.compile(r"Exercise (\d+\.\d+): (passed|not yet)")


@dataclass(frozen=True)
class Cell:
    place: int
    """Counted from 1, with the cells of text."""
    id: str
    tags: frozenset[str]
    code: str
    shown: tuple[tuple[str, str], ...] = ()
    """The verdicts in its saved output: an exercise's number, and "passed" or "not yet"."""


@dataclass(frozen=True)
class Chapter:
    name: str
    cells: list[Cell]
    exercises: dict[str, str]
    """The name of the function that each code exercise asks for, by its number."""


def code_cells(content: bytes) -> list[Cell]:
    """Only what marking needs is read, so a fault in a stored output, say, costs nothing."""
    try:
        return [
            Cell(
                place,
                str(cell.get("id")),
                frozenset(cell.get("metadata", {}).get("tags", ())),
                "".join(cell["source"]).replace("\r\n", "\n").rstrip(),
                tuple(_VERDICT.findall(str(cell.get("outputs")))),
            )
            for place, cell in enumerate(json.loads(content)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        fault = f"{type(error).__name__}: {error}"
        raise ValueError(f"it is damaged, or is not a notebook ({fault}).") from None


@cache
def chapters() -> list[Chapter]:
    found = []
    for path in sorted(ROOT.glob("book/*.ipynb")):
        cells = code_cells(path.read_bytes())
        starters = "\n".join(cell.code for cell in cells if "starter" in cell.tags)
        found.append(Chapter(path.stem, cells, dict(checks_in(starters))))
    return found


def chapters_in(cells: list[Cell]) -> list[Chapter]:
    """Those of which the notebook has a starter cell, or calls a check."""
    ids = {cell.id for cell in cells}
    numbers = {number for cell in cells for number, _ in checks_in(cell.code)}
    return [
        chapter
        for chapter in chapters()
        if numbers & chapter.exercises.keys()
        or any(c.id in ids and checks_in(c.code) for c in chapter.cells)
    ]
