"""A notebook as single statements, so that one which fails or hangs costs no other."""

import ast
import re
from collections.abc import Iterable, Iterator

from ...runner.in_page.cells import Cell
from ...runner.in_page.magics import as_python

# With these, a cell sets the names that it would set without them.
_WRAPPER = re.compile(r"\A(\s*)%%(?:time|capture)\b.*")
_SURE = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


class Step(Cell):
    needs: set["Step"]
    """All that must have run before it, for its names to be as Run All leaves them."""

    @property
    def declared(self) -> set[str]:
        """As global, by a function that may set them."""
        nodes = (node for one in self.statements for node in ast.walk(one.node))
        return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def steps_of(label: str, source: str, is_hers: bool) -> list[Step]:
    """Each keeps the line on which it stood. A cell that is not Python stays whole."""
    source = _WRAPPER.sub(r"\1", source)
    texts: dict[str, str] = {}
    for statement in Cell(label, source, None).statements:
        for line, text in _texts(statement.node, as_python(source)):
            id = f"{label}, line {line}"
            id += f" (statement {len(texts) + 1})" * (id in texts)
            texts[id] = "\n" * (line - 1) + text
    pairs = (texts or {label: source}).items()
    return [Step(id, text, None if is_hers else text) for id, text in pairs]


def _texts(node: ast.stmt, code: str) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Import):  # in `import matplotlib, math`, she still gets math
        yield from ((node.lineno, ast.unparse(ast.Import([one]))) for one in node.names)
    else:
        decorators = [f"@{ast.unparse(one)}\n" for one in getattr(node, "decorator_list", ())]
        text = ast.get_source_segment(code, node) or ""
        yield node.lineno - len(decorators), "".join(decorators) + text


def link(steps: Iterable[Step]) -> None:
    """Go down the notebook, knowing which steps have made each name, and give each its needs."""
    made: dict[str, set[Step]] = {}
    for step in steps:
        step.needs, seen = set(), set[str]()
        due = {
            n for s in step.statements for n in s.reads | (s.later if s.kind != "def" else set())
        }
        while due:  # to use a function, or what may hold one, is to read the names in it now
            seen |= due
            step.needs |= {
                x for name in due for one in made.get(name, ()) for x in (one, *one.needs)
            }
            due = {name for one in step.needs for s in one.statements for name in s.later} - seen
        is_sure = any(isinstance(one.node, _SURE) for one in step.statements)
        for name in step.sets | step.declared:
            made[name] = {step} | (
                set() if is_sure and name in step.sets else made.get(name, set())
            )
