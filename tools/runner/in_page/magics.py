"""IPython's own syntax, such as ``%timeit`` and ``kl?``. IPython turns it into calls on a shell."""

import ast
import inspect
import os
import re
import sys
import time
import warnings
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

_ELSEWHERE = "press Download my work, and open that notebook in JupyterLab."
_TIMEIT_OPTIONS = re.compile(r"(?:\s*-[nr]\s*\d+)*\s*")
_NEEDLESS = {
    "matplotlib": "%matplotlib does nothing here: the page has no matplotlib. "
    "Draw with rbmlib.widgets, or " + _ELSEWHERE,
    **{
        name: f"%{name} does nothing here: the page has none of IPython's extensions or settings."
        for name in ("load_ext", "reload_ext", "autoreload", "config")
    },
}


class UsageError(Exception):
    """Shown as its sentence alone."""


def as_python(source: str) -> str:
    """Plain Python is left alone, so that a traceback has the editor's line numbers."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        ast.parse(source)
        return source
    return TransformerManager().transform_cell(re.sub(r"\A\s*(?=pip install )", "%", source))


def evaluate(
    nodes: list[ast.stmt], filename: str, names: dict[str, Any], local: Any = None
) -> object:
    """Run statements, and return the last one's value if it is an expression."""
    last = nodes[-1].value if nodes and isinstance(nodes[-1], ast.Expr) else None
    exec(compile(ast.Module(nodes[:-1] if last else nodes, []), filename, "exec"), names, local)
    return last and eval(compile(ast.Expression(last), filename, "eval"), names, local)


def code_within(node: ast.stmt) -> list[ast.stmt]:
    """The statements that magics in this one are handed as text."""
    found = []
    for part in ast.walk(node):
        match part:
            case ast.Call(
                ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                [ast.Constant("time" | "timeit" | "pinfo" | "pinfo2" as name), *texts],
            ):
                for text in texts:
                    with suppress(SyntaxError):
                        code = _TIMEIT_OPTIONS.sub("", getattr(text, "value", ""), count=1)
                        body = ast.parse(as_python(code)).body
                        # What %timeit sets is its own, so only the names that it reads count.
                        found += [_in_a_lambda(body)] if name == "timeit" else body
    return found


def _in_a_lambda(body: list[ast.stmt]) -> ast.stmt:
    names = [part for node in body for part in ast.walk(node) if isinstance(part, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return ast.parse(f"lambda: [{', '.join({name.id for name in names} - own)}]").body[0]


class Shell:
    """What ``get_ipython()`` returns."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_line_magic(self, name: str, line: str) -> object:
        local = sys._getframe(1).f_locals
        match name:
            case "time":
                return self._time(line, local)
            case "timeit":
                options = _TIMEIT_OPTIONS.match(line)
                assert options
                self._timeit(options[0], line[options.end() :], local)
            case "pinfo" | "pinfo2":
                self._describe(line, with_source=name == "pinfo2")
            case "pip" | "conda":
                _install(line)
            case "pwd":
                return os.getcwd()
            case "ls" if not line:
                print(*sorted(os.listdir()), sep="\n")
            case _ if name in _NEEDLESS:
                print(_NEEDLESS[name])
            case _:
                raise _lacking(f"%{name} {line}".strip())
        return None

    def run_cell_magic(self, name: str, line: str, body: str) -> object:
        if name == "time":
            return self._time(body, self._names)
        if name != "timeit":
            raise _lacking(f"%%{name}")
        self._timeit(line, body, self._names)
        return None

    def system(self, command: str) -> None:
        if pip := re.match(r"\s*(?:\S+ -m )?(?:pip3?|conda) (.*)", command):
            _install(pip[1])
        elif command.strip() == "ls":
            self.run_line_magic("ls", "")
        else:
            self.getoutput(command)

    def getoutput(self, command: str) -> None:
        raise UsageError(f"A web page cannot start a program. To run !{command}, {_ELSEWHERE}")

    def show_usage(self) -> None:
        print("Put ? after a name, as in kl?, to read about it, and ?? to see its code.")

    def _time(self, code: str, local: Any) -> object:
        nodes, start = ast.parse(as_python(code)).body, time.perf_counter()
        value = evaluate(nodes, "<timed code>", self._names, local)
        print(f"Wall time: {_duration(time.perf_counter() - start)}")
        return value

    def _timeit(self, options: str, code: str, local: Any) -> None:
        from statistics import fmean, pstdev
        from timeit import Timer

        counts = {letter: int(n) for letter, n in re.findall(r"-([nr])\s*(\d+)", options)}
        setup = _TIMEIT_OPTIONS.sub("", options, count=1)
        if code.startswith("-") or setup.startswith("-"):
            raise UsageError("In the page, %timeit takes only the options -n and -r.")
        timer = Timer(as_python(code), setup or "pass", globals={**self._names, **local})
        loops, runs = counts.get("n") or timer.autorange()[0], counts.get("r") or 7
        each = [total / loops for total in timer.repeat(runs, loops)]
        print(
            f"{_duration(fmean(each))} ± {_duration(pstdev(each))} per loop (mean ± std. dev. of "
            f"{runs} run{'s' * (runs > 1)}, {loops:,} loop{'s' * (loops > 1)} each)"
        )

    def _describe(self, name: str, with_source: bool) -> None:
        try:
            thing = eval(name, self._names)
        except (NameError, AttributeError, SyntaxError):
            print(f"Object `{name}` not found.")
            return
        text = inspect.getdoc(thing) or "It has no docstring."
        with suppress(TypeError, OSError):
            text = inspect.getsource(thing).rstrip() if with_source else text
        with suppress(TypeError, ValueError):
            print(f"Signature: {name}{inspect.signature(thing)}")
        print(f"Type: {type(thing).__name__}\n\n{text}")


def _install(line: str) -> None:
    """The cell goes on, since what it imports may be here already."""
    asked = re.findall(r"""\s["']?(?:\S*/)?([A-Za-z]\w*)\S*""", line.partition("install")[2])
    if asked and all(find_spec(name) for name in asked):
        print(f"The page's Python has {', '.join(asked)} already.")
    else:
        print(
            "The page has no network, so it cannot install packages. It has numpy, rbmlib and "
            f"ipywidgets. For more, {_ELSEWHERE}"
        )


def _lacking(magic: str) -> UsageError:
    return UsageError(
        f"The page has only a small part of IPython: %time, %timeit, %ls, %pwd and name?. "
        f"For {magic}, {_ELSEWHERE}"
    )


def _duration(seconds: float) -> str:
    units = [(1, "s"), (1e-3, "ms"), (1e-6, "μs"), (1e-9, "ns")]
    size, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
