"""Which cells the page's Python runs for the reader, and which it never does."""

import builtins
import random
import sys

import nbformat
import pytest

from tests.project import CHAPTERS
from tests.tools.runner.page import Page
from tests.tools.training import cells_that_train
from tools.runner.in_page.cells import Cell
from tools.runner.in_page.supply import inputs_from_the_top


def test_two_names_for_one_thing_stay_so_even_if_they_were_supplied():
    page = Page.of_hers("a = []; history = {'loss': a}", "a.append(1)", "print(history)")
    assert [page.run(i) for i in (1, 1, 2)] == ["", "", "{'loss': [1, 1]}\n"]


def test_a_cell_waits_only_for_what_it_uses_and_only_once():
    page = Page(
        "data = [1, 2]",
        "import math\ndef root(x): return math.sqrt(x)\nmodel = rbm = max(data)",
        "rbm = sum(data)\nprint(root(rbm + 1))",
        "print(model, rbm)",
    )
    assert (page.run(2), page.ran) == ("2.0\n", [0, 2])
    supplied = [(one["supplying"], one["names"], one["whole"]) for one in page.told("supplying")]
    assert supplied == [("0", ["data"], True), ("1", ["math", "root"], False)]
    assert (page.run(3), page.ran) == ("2 3\n", [1, 3])
    assert (page.run(3), page.ran) == ("2 3\n", [3])


@pytest.mark.parametrize("reloaded", [False, True])
def test_her_model_is_saved_and_not_the_books(reloaded):
    page = Page((None, "rbm = 'hers'"), "rbm = 'the book'\nk = 1", (None, "print(rbm, k)"))
    if not reloaded:
        page.run(0)
    assert page.run(2) == "hers 1\n"


def test_what_a_supplied_cell_left_by_the_way_does_not_hide_a_nearer_cell():
    page = Page.of_hers("x = y = 1", "x = 2", "print(y)", "print(x)")
    assert [page.run(2), page.run(3)] == ["1\n", "2\n"]


def test_a_stopped_cell_is_not_started_again():
    page = Page.of_hers("n = m = 0", "while True: n += 1; m = 1", "print(n)")
    page.cells[1]["stopped"] = True
    assert ("NameError" in page.run(2), page.ran) == (True, [2])
    assert page.told("withheld") == [{"withheld": "1", "name": "n", "why": "stopped"}]


@pytest.mark.parametrize("how", ["stopped", "ran"])
def test_an_older_model_does_not_stand_in_for_one_that_was_never_finished(how):
    page = Page("rbm = 'the book'", (None, "rbm = 1 / 0"), (None, "print(rbm)"))
    page.cells[1]["stopped"] = how == "stopped"
    if how == "ran":
        page.run(1)
    assert "NameError" in page.run(2)
    assert (page.ran, page.told("withheld")[0]["why"]) == ([2], how)


def test_no_cell_is_run_for_her_that_plainly_changes_a_thing_of_hers():
    page = Page.of_hers("W = [1]", "W[0] -= 1\nloss = 2", "print(W)\nprint(loss)")
    page.run(0)
    assert page.run(2).startswith("[1]\nTraceback")
    assert page.told("withheld")[0]["why"] == "changes"


def test_a_helper_below_is_pointed_to_and_works_once_she_has_run_it():
    page = Page.of_hers("print(helper())", "def helper(): return 1")
    assert "NameError" in page.run(0)
    assert page.told("withheld") == [{"withheld": "1", "name": "helper", "why": "below"}]
    assert [page.run(1), page.run(0)] == ["", "1\n"]


def test_a_deleted_name_stays_deleted():
    page = Page.of_hers("x = y = 1", "print(x)", "del x", "print(y)")
    page.run(2)
    assert "NameError" in page.run(1)


def test_a_cell_that_did_not_set_the_name_after_all_gives_way():
    assert Page("x = 1", "if False: x = 2", "print(x)").run(2) == "1\n"


def test_a_broken_cell_stops_only_those_that_need_it():
    page = Page("x, y = 1, [2]", ("x = 2", "x = ("), (None, "y + 1"), "print(y)", "print(x)")
    assert (page.run(3), page.failed) == ("[2]\n", None)
    assert "SyntaxError" in page.run(4)
    assert page.failed == "1"


@pytest.mark.parametrize("solution", [False, True])
def test_only_a_solution_is_supplied_from_a_solution(solution):
    page = Page("x = 1", "x = 2", "print(x)")
    page.cells[1]["solution"], page.cells[2]["solution"] = True, solution
    assert page.run(2) == ("2\n" if solution else "1\n")


@pytest.mark.parametrize(
    "cells",
    [
        ["from math import *", "from operator import *", "print(neg(-floor(pi)))"],
        ["import math as m, os.path", "print(m.floor(3.5))"],
        ["def f(): return g()", "def g(): return k", "k = 3", "print(f())"],
        ["class K:\n    def size(self): return k", "thing = K()", "k = 3", "print(thing.size())"],
        ["k = 3", "print(sum(k for _ in 'a'))"],
        ["k = 3", "print((lambda: k)())"],
        ["%%time\nk = 3", "print(k)"],
        ["[k := z for z in (1, 3)]", "print(k)"],
        ["x = {}", "x['a'] = []", "x['a'].append(3)", "print(*x['a'])"],
    ],
)
def test_unusual_ways_to_set_and_read_a_name(cells):
    assert Page.of_hers(*cells).run(-1) == "3\n"


FIGURE = ["rows = 1", "model = rows + 1", "shown = model; print(shown)"]


def numbers_of(page):
    return [event["number"] for event in page.told("ran")]


def test_a_figure_follows_through_cells_that_were_run_for_her():
    page = Page(*FIGURE)
    page.run(2, unasked=True)
    old, page.cells[0]["source"] = numbers_of(page), "rows = 10"
    page.run(0)
    assert (page.run(2, unasked=True, outdated=old), page.ran) == ("11\n", [1, 2])


def test_a_figure_waits_rather_than_replace_her_model_or_show_an_outdated_one():
    page = Page(*FIGURE)
    page.run(1)
    old, page.cells[0]["source"] = numbers_of(page), "rows = 10"
    page.run(0)
    page.run(2, unasked=True, outdated=old)
    assert (page.ran, page.session.names["model"]) == ([], 2)


def test_a_run_tells_of_the_names_and_files_behind_it(tmp_path):
    (tmp_path / "in.txt").write_text("é", "utf-8")
    source = "text = Path('in.txt').read_bytes() * k()\nPath('out.txt').write_bytes(text)"
    page = Page("from pathlib import Path\ndef k(): return n\nn = 2", source)
    page.run(1)
    first, second = page.told("ran")
    kinds = {"Path": "import", "k": "def", "n": "value"}
    assert second["inputs"] == [(name, first["number"], kind) for name, kind in kinds.items()]
    assert (list(second["sets"]), second["files"]) == (["text"], ["in.txt"])


@pytest.mark.parametrize("name", ["her_base", "her_folder.base"])
def test_a_run_tells_if_python_has_her_modules_as_they_stand(tmp_path, monkeypatch, name):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "her_folder").mkdir()
    (tmp_path / "her_top.py").write_text(f"import {name} as base\nn = base.n")
    (tmp_path / (file := f"{name.replace('.', '/')}.py")).write_text("n = 1")
    reloads = "from importlib import reload\nreload(her_top.base);", "reload(her_top);"
    page = Page.of_hers("import her_top\nher_top.n", *reloads, "import importlib.resources")

    def run(i):
        return page.run(i), page.told("ran")[-1]["modules"]

    assert run(0) == ("1\n", {"her_top.py": True, file: True})
    (tmp_path / file).write_text("n = 22")
    assert run(0) == ("1\n", {"her_top.py": True, file: False})
    page.run(1)
    assert run(0) == ("1\n", {"her_top.py": True, file: False})
    page.run(2)
    assert run(0) == ("22\n", {"her_top.py": True, file: True})
    (tmp_path / "her_top.py").unlink()
    assert run(0) == ("22\n", {"her_top.py": False, file: True})
    assert run(3) == ("", {})
    for loaded in ("her_top", name):
        del sys.modules[loaded]


@pytest.mark.parametrize(
    "above",
    [
        "from her_module import size",
        "def size():\n    import her_module\n    return her_module.size()",
        "from importlib import import_module\nsize = lambda: import_module('her_module').size()",
    ],
)
@pytest.mark.parametrize("changed", ["her_module.py", "size.txt"])
def test_a_module_rests_on_what_it_read_however_it_is_reached(
    tmp_path, monkeypatch, above, changed
):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "size.txt").write_text("1")
    (tmp_path / "her_module.py").write_text(
        "from pathlib import Path\nPath('log.txt').write_text('loaded')\n"
        "n = int(Path('size.txt').read_text())\ndef size(): return n"
    )
    page = Page.of_hers(above, "size()")
    assert page.run(1) == "1\n"
    (tmp_path / changed).write_text("2")
    assert page.run(1) == "1\n"
    del sys.modules["her_module"]
    expected = {"her_module.py": True, "size.txt": True, changed: False}
    assert page.told("ran")[-1]["modules"] == expected


@pytest.mark.parametrize("seed", range(30))
def test_a_cell_that_is_run_for_her_leaves_her_names_alone(seed):
    rng = random.Random(seed)
    lines = ["{0} = [{1}]", "{0}, {1} = [1], [2]", "{0}.append(1)", "del {0}", "{0} = {1}[:]"]
    page = Page.of_hers(
        *[
            "\n".join(line.format(*rng.sample("abcde", 2)) for line in rng.choices(lines, k=2))
            for _ in range(8)
        ],
        "",
    )
    hers = set()
    for i in rng.choices(range(8), k=4):
        page.run(i)
        hers.update(*(one["sets"] for one in page.told("ran") if one["ran"] == str(i)))
    before = {name: page.session.names.get(name) for name in hers}
    page.cells[-1]["source"] = "a, b, c, d, e"
    page.run(-1, outdated=range(99))
    assert all(page.session.names.get(name) is thing for name, thing in before.items())


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_of_the_books_cells_can_be_the_first_to_run(path):
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    cells = [
        Cell(cell.id, cell.source, cell.source, "solution" in tags)
        for cell in code
        if "needs-" not in (tags := " ".join(cell.metadata.get("tags", ())))
    ]
    for cell, inputs in zip(cells, inputs_from_the_top(cells).values(), strict=True):
        own = {name for one in cell.statements for name in one.sets - one.reads}
        reads = {name for one in cell.statements for name in one.reads}
        assert reads - own - set(vars(builtins)) <= {name for name, _, _ in inputs}, cell.id


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_no_starter_waits_for_training(path):
    notebook = nbformat.read(path, 4)
    starters = {
        cell.id
        for cell in notebook.cells
        if "starter" in cell.metadata.get("tags", ()) and "check(" in cell.source
    }
    assert not starters & cells_that_train(notebook)
