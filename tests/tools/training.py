"""Which of a chapter's cells wait for training in the page."""

import re

from tools.runner.in_page.cells import Cell
from tools.runner.in_page.supply import inputs_from_the_top

_TRAINING = {"fit", "greedy_race", "estimate_log_partition"}


def cells_that_train(notebook):
    """The ids of those that call for it, or use a name from one that does."""
    cells = [Cell(c.id, c.source, c.source) for c in notebook.cells if c.cell_type == "code"]
    found, trainers, inputs = set(), set(_TRAINING), inputs_from_the_top(cells)
    for cell in cells:
        calls = set(re.findall(r"(\w+)\(", cell.source)) & trainers
        if calls:
            trainers |= set(re.findall(r"(?m)^def (\w+)", cell.source))
        if calls or any(id in found and kind == "value" for _, id, kind in inputs[cell.id]):
            found.add(cell.id)
    return found
