"""When the page marks an output as out of date: its Python's runs, judged by its JavaScript."""

import json
import shutil
import subprocess

import pytest

from tests.project import ROOT
from tests.tools.runner.page import Page
from tools.runner.in_page.cells import Cell
from tools.runner.in_page.supply import inputs_from_the_top

JUDGE = """
import { readFileSync } from "node:fs";
import { booksRuns, judge, makeRun } from "./runs.js";

const answers = JSON.parse(readFileSync(0)).map(({ cells, inputs, told, files }) => {
  const shown = booksRuns(cells.filter(({ original }) => original !== null), inputs);
  const [runs, last] = [new Map(), new Map()];
  for (const one of told) {
    const inputs = one.inputs.map(([name, from, kind]) => [name, runs.get(from), kind]);
    const run = makeRun(one.ran, one.source, { ...one, inputs, time: one.number });
    runs.set(one.number, run);
    if (one.whole) for (const map of [shown, last]) map.set(one.ran, run);
  }
  const now = cells.map((cell) => ({ ...cell, last: last.get(cell.id) }));
  const faults = judge(now, (name) => files[name] ?? null);
  const marked = cells.filter(({ id }) => shown.has(id) && faults(shown.get(id)).length);
  return marked.map(({ id }) => Number(id));
});
console.log(JSON.stringify(answers));
"""
SET_UP = "from math import pi\ntarget = [1, '#']"
BOOK = [SET_UP, (None, ""), "def f(): return target", "size = len(f())", "size", "pi", (None, "")]
STEPS = [(None, code) for code in ("W = 0", "g = W + 1", "W = W + g", "W += 2", "W")]
HELPER = [(None, code) for code in ("def help(): 1", "", "def answer(): help()", "answer()")]
FILE = [
    (None, "from pathlib import Path"),
    (None, "rows = Path('a').exists() and open('a')"),
    "rows",
]
# The cells; what she does, as a cell to run or a cell and its new code; and the outputs to mark.
CASES = {
    "nothing": (BOOK, [4, 0, 3], []),
    "target edited": (BOOK, [(0, "from math import pi\ntarget = [2]")], [0, 3, 4]),
    "edited within a string": (BOOK, [(0, SET_UP.replace("#", "#!"))], [0, 3, 4]),
    "edited back": (BOOK, [(0, "target = [2]"), (0, SET_UP)], []),
    "comment": (BOOK, [(0, f"# it's mine\n\n{SET_UP}  # 'too'")], []),
    "print and import": (BOOK, [(0, f"import os\n{SET_UP}\nprint(target)"), 0], []),
    "run, but not those below": (BOOK, [3, (0, f"{SET_UP}[:1]"), 0, 4], [3, 4]),
    "run in turn": (BOOK, [3, (0, f"{SET_UP}[:1]"), 0, 3, 4], []),
    "run, and reset": (BOOK, [(0, f"{SET_UP}[:1]"), 0, (0, SET_UP), 4], [0, 3, 4]),
    "set again between": (BOOK, [(1, "target = []")], [3, 4]),
    "changed in place between": (BOOK, [(1, "target.append(2)"), 1], [3, 4]),
    "imported again between": (BOOK, [(1, "from math import pi"), 1], []),
    "set again below": (BOOK, [4, (6, "target = size = 0"), 6], []),
    "a name of every object": (BOOK, [(1, "constructor = __proto__ = 1"), 1, 4], []),
    "her model, past the book's": ([(None, "m = 1"), "m = 2", (None, "m")], [1, 0, 2], []),
    "the book's, run since": ([(None, "m = 1"), "m = 2", (None, "m")], [0, 2, 1], [2]),
    "helper edited": (HELPER, [3, (0, "def help(): 2")], [3]),
    "helper run again": (HELPER, [0, 3, 0], []),
    "helper replaced": (HELPER, [3, (1, "def help(): 2"), 1], [3]),
    "helper removed": (HELPER, [3, (0, None)], [3]),
    "a step again": (STEPS, [0, 3, 4, 3], [4]),
    "the same value again": (STEPS, [0, 1, 0], []),
    "a step edited, and going on": (STEPS, [0, 3, (3, "W += 3"), 3, 4], []),
    "round and round": (STEPS, [0, 1, 2, 1, 2, 1, 2, 4], [1]),
    "the lower step first": (STEPS, [0, 1, 3, 2, 4], [3]),
    "file as it was": (FILE, [("a", "1"), 2, ("a", "1")], []),
    "file corrected": (FILE, [("a", "1"), 2, ("a", "2")], [1, 2]),
    "another file": (FILE, [("a", "1"), 2, ("b", "2")], []),
}


def acted(cells, acts, folder):
    page, told, files = Page(*cells), [], {}
    books = [Cell(**cell) for cell in page.cells if cell["original"] is not None]
    for act in acts:
        match act:
            case int():
                page.run(act)
                for one in page.told("ran"):
                    read = [(name, files.get(name)) for name in one["files"]]
                    source, is_asked = page.cells[int(one["ran"])]["source"], one["ran"] == str(act)
                    told.append(one | {"source": source, "files": read, "isAsked": is_asked})
            case (str(name), text):
                files[name] = text
                (folder / name).write_text(text, "utf-8")
            case (i, source):
                page.cells[i]["source"] = source
    left = [cell for cell in page.cells if cell["source"] is not None]
    return {"cells": left, "inputs": inputs_from_the_top(books), "told": told, "files": files}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_just_those_outputs_are_marked_that_no_longer_follow(tmp_path):
    given = [acted(cells, acts, tmp_path) for cells, acts, _ in CASES.values()]
    for name in ("runs.js", "store.js"):
        shutil.copy(ROOT / "tools/runner" / name, tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}', "utf-8")
    command = ["node", "--input-type=module", "--eval", JUDGE]
    marked = json.loads(subprocess.check_output(command, input=json.dumps(given).encode()))
    assert dict(zip(CASES, marked, strict=True)) == {name: case[2] for name, case in CASES.items()}
