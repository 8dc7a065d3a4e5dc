"""Runs one cell in the namespace, and sends the page all that comes of it."""

import ast
import linecache
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from IPython.lib.pretty import pretty

from .cells import Cell
from .figures import Figures, is_figure
from .magics import Shell, as_python, evaluate
from .opening import is_within, listeners
from .output import Output, Progress, Send, explained, refuse_input


@dataclass
class Outcome:
    error: str = ""
    sets: set[str] = field(default_factory=set)  # the names that were set, changed or deleted
    read: set[str] = field(default_factory=set)  # files


class Kernel:
    def __init__(self, send: Send, names: dict[str, Any]) -> None:
        self._send, self._names, self._runs = send, names, count(1)
        self._folder, self._cell = Path.cwd(), ""
        self.figures = Figures(send)
        self._last: object = None
        shell = Shell(names)
        names.update(display=self.display, input=refuse_input, get_ipython=lambda: shell)
        names.setdefault("__name__", "__main__")

    def run(self, cell: Cell, only: set[str] | None) -> Outcome:
        """With ``only``, just the statements that set those names, in silence unless one fails."""
        if only is not None:
            outcome = self._execute(cell, only, Output(lambda _: None))
            if outcome.error:
                self._send({"begin": cell.id})
                self._send({"end": cell.id, "error": outcome.error})
            return outcome
        self._cell = cell.id
        self.figures.forget(cell.id)
        self._send({"begin": cell.id})
        listeners.append((opened := set[Path]()).add)
        outcome = self._execute(cell, None, Output(self._send))
        listeners.pop()
        hers = (path for path in opened if is_within(path, self._folder))
        outcome.read = {path.relative_to(self._folder).as_posix() for path in hers}
        self._send({"end": cell.id, "error": outcome.error})
        return outcome

    def move(self, number: int, state: Any) -> None:
        with redirect_stdout(silent := Output(lambda _: None)), redirect_stderr(silent):
            self.figures.move(number, state)
        self.figures.report()

    def display(self, *things: object, **options: object) -> None:
        for thing in things:
            if is_figure(thing):
                self.figures.show(self._cell, thing)
            else:
                print(pretty(thing, max_seq_length=1000))
                if hasattr(thing, "model_id"):
                    print("In the page, a control works only as part of an Explorer.")

    def _show_last(self, value: object) -> None:
        self.display(value)
        if self._names.get("_", self._last) is self._last:  # unless she has a use for that name
            self._names["_"] = self._last = value

    def _execute(self, cell: Cell, only: set[str] | None, output: Output) -> Outcome:
        outcome, filename = Outcome(), f"<code {next(self._runs)}>"
        before = {name: id(thing) for name, thing in self._names.items()}
        with redirect_stdout(output), redirect_stderr(Progress(output)), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "tqdm:disabling monitor")  # there are no threads
            try:
                code = as_python(cell.source)
                linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
                ast.parse(code, filename)
            except (SyntaxError, ValueError, RuntimeError) as raised:
                outcome.error = explained(raised, filename)
            for statement in cell.statements:
                if only is not None and not only & statement.sets:
                    continue
                try:
                    value = evaluate(statement.node, filename, self._names)
                    is_last = statement is cell.statements[-1]
                    if is_last and value is not None and not _is_silenced(statement.node, code):
                        self._show_last(value)
                    del value
                    outcome.sets |= statement.sets
                except BaseException as raised:  # exit() too must end only the cell
                    outcome.error = explained(raised, filename)
                    outcome.sets |= statement.changes
                    break
        output.finish()
        after = {name: id(thing) for name, thing in self._names.items()}
        outcome.sets &= {*before, *after}
        outcome.sets |= {name for name, _ in before.items() ^ after.items()} - {"__builtins__"}
        return outcome


def _is_silenced(node: ast.stmt, code: str) -> bool:
    """By a semicolon."""
    line = code.encode().splitlines()[(node.end_lineno or 1) - 1]
    return line[node.end_col_offset :].lstrip().startswith(b";")
