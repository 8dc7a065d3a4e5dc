"""A student's cell as single statements, so that one which fails or hangs costs no other."""

import ast
import re
from collections.abc import Iterator

from ...runner.in_page.cells import Cell
from ...runner.in_page.magics import as_python

# With these, a cell sets the names that it would set without them.
_WRAPPER = re.compile(r"\A(\s*)%%(?:time|capture)\b.*")


def steps_of(label: str, source: str) -> list[Cell]:
    """Each keeps the line on which it stood. A cell that is not Python stays whole."""
    source = _WRAPPER.sub(r"\1", source)
    if not (statements := Cell(label, source, None).statements):
        return [Cell(label, source, None)]
    code, steps = as_python(source), dict[str, Cell]()
    for statement in statements:
        for line, text in _texts(statement.node, code):
            id = f"{label}, line {line}"
            id += f" (statement {len(steps) + 1})" * (id in steps)
            steps[id] = Cell(id, "\n" * (line - 1) + text, None)
    return list(steps.values())


def _texts(node: ast.stmt, code: str) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Import):  # in `import matplotlib, math`, she still gets math
        yield from ((node.lineno, ast.unparse(ast.Import([one]))) for one in node.names)
    else:
        decorators = [f"@{ast.unparse(one)}\n" for one in getattr(node, "decorator_list", ())]
        text = ast.get_source_segment(code, node) or ""
        yield node.lineno - len(decorators), "".join(decorators) + text
