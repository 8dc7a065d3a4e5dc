"""Seeded sequences of edits and runs print the same in the page's session as in IPython."""

import io
import random
import sys
from contextlib import redirect_stdout

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tests.tools.runner.page import Page

START = """
import numpy as np
a, b, c = np.arange(3), np.ones(3, int), np.zeros(3, int)
n, rng, ticks = 0, np.random.default_rng(0), iter(range(999))
losses = []
history, params = {"loss": losses}, [a, b]
def f(): return int(a.sum())
def bump(x): x += 1
def count():
    global n
    n += 1
"""
PLAIN = [
    *("{x} = {y} + 1", "{x} = {x} + {y}", "{x}[0] = n", "{x}.sort()", "n = f()", "n += 1"),
    *("if n % 2: {x} = {x} * 2", "def f(): return int({x}[0]) - n", "f = lambda: int({x}[1])"),
    *("{x} = np.array([{y}[i] for i in (2, 0, 1)])", "def f(z={x}[0]): return int(z)"),
    *["print({x}, {y})", "print(n)", "print(f())"] * 2,
]
ANY = [
    *PLAIN,
    *("{x} = {y}", "{x} += {y}", "bump({x})", "count()", "rng.shuffle({x})", "n += next(ticks)"),
    *("losses.append(n)", "print(history)", "for q in params: q -= 1", "print(rng.random())"),
    *("n = int(eval('{x}[2]'))", "del {x}", "1 // (n % 2)", "n", "n;", "'{x}', n  # ;"),
    *("def helper(): return n + 1", "print(helper())", "print(n, end='')", "{x} = ("),
    *("type(n), f, set('cab')", "list(range(30 * (n % 2)))", "{{'{x}': {x}, 'n': [n] * 9}}"),
    *("class K:\n    size = n\nprint(K.size)", "globals()['n'] = 7", "n = 5 \\\n  % 3"),
]


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    main, config = sys.modules["__main__"], Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    shell.displayhook.write_output_prompt = lambda: None
    shell.displayhook.write_format_data = lambda data, _: print(data["text/plain"])
    shell.showtraceback = shell.showsyntaxerror = shell.showindentationerror = lambda *_, **__: None
    yield shell
    sys.modules["__main__"] = main


@pytest.fixture
def ipython(shell):
    """Returns what a cell showed, and the kind of its error."""

    def run(source):
        with redirect_stdout(io.StringIO()) as text:
            result = shell.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        return text.getvalue(), type(error).__name__ if error else ""

    for name in shell.user_ns.keys() - {"__name__", *shell.user_ns_hidden}:
        del shell.user_ns[name]
    return run


def in_page(page, i):
    shown = page.run(i)
    error = page.told("end")[-1]["error"]
    return shown.removesuffix(error), error and error.splitlines()[-1].partition(":")[0]


def some_cell(rng, steps):
    chosen = rng.choices(steps, k=3)
    code = "\n".join(step.format(x=rng.choice("abc"), y=rng.choice("abc")) for step in chosen)
    return "  " + code.replace("\n", "\n  ") if rng.random() < 0.1 else code


@pytest.mark.parametrize("seed", range(40))
def test_any_order_of_edits_and_runs(ipython, seed):
    rng = random.Random(seed)
    page = Page.of_hers(START, *[some_cell(rng, ANY) for _ in range(6)])
    for step, i in enumerate([*range(7), *rng.choices(range(7), k=20)]):
        if step >= 7 and rng.random() < 0.5:  # not always the cell that she then runs
            page.cells[rng.choice([i or 1, rng.randrange(1, 7)])]["source"] = some_cell(rng, ANY)
        assert in_page(page, i) == ipython(page.cells[i]["source"])
        assert page.ran == [i]


@pytest.mark.parametrize("seed", range(40))
def test_a_first_run_far_down_shows_what_a_run_from_the_top_does(ipython, seed):
    rng = random.Random(seed)
    page = Page.of_hers(START, *[some_cell(rng, PLAIN) for _ in range(6)])
    for i, cell in enumerate(page.cells):
        page.restart()
        assert in_page(page, i) == ipython(cell["source"])
