"""IPython's own syntax, such as ``%timeit`` and ``kl?``. IPython turns it into calls on a shell."""

import ast
import inspect
import re
import sys
import time
import warnings
from contextlib import suppress
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

ELSEWHERE = "For more, press Download my work, and open that notebook in JupyterLab."
_TIMEIT_OPTIONS = re.compile(r"(?:\s*-[nr]\s*\d+)*\s*")


class UsageError(Exception):
    """Shown as its sentence alone."""


def as_python(source: str) -> str:
    """Plain Python is left alone, so that a traceback has the editor's line numbers."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        ast.parse(source)
        return source
    return TransformerManager().transform_cell(re.sub(r"\A\s*(?=pip install )", "%", source))


def evaluate(node: ast.stmt, filename: str, names: dict[str, Any], local: Any = None) -> object:
    """Run a statement, and return its value if it is an expression."""
    if isinstance(node, ast.Expr):
        return eval(compile(ast.Expression(node.value), filename, "eval"), names, local)
    return eval(compile(ast.Module([node], []), filename, "exec"), names, local)


def code_within(node: ast.stmt) -> list[ast.stmt]:
    """The statements that magics in this one are handed as text."""
    found = []
    for part in ast.walk(node):
        match part:
            case ast.Call(
                ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                [ast.Constant("time" | "timeit" | "pinfo" | "pinfo2"), *texts],
            ):
                for text in texts:
                    with suppress(SyntaxError):
                        code = _TIMEIT_OPTIONS.sub("", getattr(text, "value", ""), count=1)
                        found += ast.parse(as_python(code)).body
    return found


class Shell:
    """What ``get_ipython()`` returns."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_line_magic(self, name: str, line: str, body: str = "") -> object:
        local = sys._getframe(1).f_locals
        match name:
            case "time":
                return self._time(body or line, local)
            case "timeit":
                self._timeit(line, body, local)
            case "pinfo" | "pinfo2":
                self._describe(line)
            # After these the cell goes on, since it may well need nothing more.
            case "pip" | "conda":
                print(f"The page cannot install packages. It has numpy and rbmlib. {ELSEWHERE}")
            case "matplotlib" | "load_ext" | "autoreload" | "config":
                print(f"%{name} does nothing in the page.")
            case _:
                raise UsageError(f"The page has %time, %timeit and name?, not {name}. {ELSEWHERE}")
        return None

    run_cell_magic = run_line_magic

    def system(self, command: str) -> None:
        self.run_line_magic("pip" if "pip install" in command else f"!{command}", "")

    getoutput = system

    def show_usage(self) -> None:
        print("Put ? after a name, as in kl?, to read about it.")

    def _time(self, code: str, local: Any) -> object:
        value, start = None, time.perf_counter()
        for node in ast.parse(as_python(code)).body:
            value = evaluate(node, "<timed code>", self._names, local)
        print(f"Wall time: {_duration(time.perf_counter() - start)}")
        return value

    def _timeit(self, line: str, body: str, local: Any) -> None:
        from statistics import fmean, pstdev
        from timeit import Timer

        code = _TIMEIT_OPTIONS.sub("", line, count=1)
        if code.startswith("-"):
            raise UsageError("In the page, %timeit takes only the options -n and -r.")
        given = {k: int(n) for k, n in re.findall(r"-([nr])\s*(\d+)", line.removesuffix(code))}
        timer = Timer(as_python(body or code), body and code, globals={**self._names, **local})
        loops, runs = given.get("n") or timer.autorange()[0], given.get("r") or 7
        each = [total / loops for total in timer.repeat(runs, loops)]
        mean, spread = _duration(fmean(each)), _duration(pstdev(each))
        print(f"{mean} ± {spread} per loop (mean ± std. dev. of {runs} × {loops:,} loops)")

    def _describe(self, name: str) -> None:
        thing = eval(name, self._names)
        with suppress(TypeError, ValueError):
            print(f"Signature: {name}{inspect.signature(thing)}")
        print(f"Type: {type(thing).__name__}\n\n{inspect.getdoc(thing) or 'It has no docstring.'}")


def _duration(seconds: float) -> str:
    units = [(1, "s"), (1e-3, "ms"), (1e-6, "μs"), (1e-9, "ns")]
    size, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
