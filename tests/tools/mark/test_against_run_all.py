"""Whatever passes when IPython runs a notebook from top to bottom gets its mark."""

import io
import random
import re
import sys
from contextlib import redirect_stdout

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tests.tools.mark.handed_in import answered, chapter, code, marks, write
from tools.runner.in_page.cells import Cell

# Each answer leans on the chapter's own names.
ANSWERS = {
    "2.4": """def lift(rbm, u, goal):
    q = np.exp(rbm.log_prob(u))
    lam = np.log((goal - q) / (q * (1 - goal)))
    return rbm.add_unit(*my_pattern_unit(np.array([*map(int, u)]), 100, lam))
""",
    "3.6": """def best_height(target, u, a):
    best = 0
    for step in 2.5 / 2 ** np.arange(9):
        best = min(best - step, best + step, best, key=lambda lam: change(target, u, a, lam))
    return best
""",
}
SCRATCH = ["{} = 0.3 - 0.1", "def {}(u, a): return u", "{0} = {0}", "if False: {} = 1", "del {}"]


def run_all(cells, folder):
    """What it prints. A cell that fails is passed over, which can only add passes."""
    main, config = sys.modules["__main__"], Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(folder))
    with redirect_stdout(io.StringIO()) as text:
        for cell in cells:
            shell.run_cell("".join(cell["source"]))
    sys.modules["__main__"] = main
    return text.getvalue()


@pytest.mark.parametrize("number", ANSWERS)
@pytest.mark.slow
def test_scratch_cells_that_reuse_the_books_names(number, tmp_path, request):
    passed = []
    for seed in range(12):
        rng = random.Random(seed)
        cells = [
            cell | {"outputs": []}
            for cell in answered(chapter(int(number[0])), {number: ANSWERS[number]})
            if cell["cell_type"] == "code"
            and not {"solution", "remove-input"} & set(cell["metadata"].get("tags", ()))
        ]
        set_up, books = cells[0], [Cell("", "".join(cell["source"]), None) for cell in cells]
        used = set(re.findall(r"\w+", ANSWERS[number])) | {"kl", "RBM"}
        for name in rng.choices(sorted(used & set().union(*(cell.sets for cell in books))), k=3):
            added = [code(rng.choice(SCRATCH).format(name)), *[code(set_up["source"])] * (seed % 2)]
            cells[(at := rng.randrange(len(cells))) : at] = added
        if f"Exercise {number}: passed" in run_all(cells, tmp_path):
            passed.append(write(tmp_path / f"in/{seed}.ipynb", cells).name)
    assert len(passed) >= 4
    request.getfixturevalue("desk")  # only now, since it replaces the check
    rows = marks(tmp_path / "in")
    assert [rows[name][f"exercise {number}"] for name in passed] == ["1"] * len(passed)
