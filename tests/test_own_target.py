"""What a chapter's set-up cell says of `target`, and chapter 7's race on the reader's own."""

import re

import nbformat
import pytest

from rbmlib import Distribution, up_down
from tests import oracle
from tests.project import CHAPTERS
from tests.test_chapters import DEFINITION, code_cells


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_says_that_figures_follow_only_if_one_does(path):
    cells = [cell.source for cell in code_cells(path)]
    if claim := re.search(r"^# Change target.*", "\n".join(cells), re.M):
        drawing = [cell for cell in cells[1:] if re.search(r"figures\.|Workbench\(", cell)]
        follows = any(re.search(r"\btarget\b", cell) for cell in drawing)
        assert follows == ("No figure uses it" not in claim[0])


@pytest.mark.filterwarnings("ignore:Training by")
@pytest.mark.parametrize("masses", [{"001": 5, "010": 3}, {"0011001100": 1, "1111100000": 2}])
def test_chapter_7_runs_its_race_on_her_target(masses, capsys):
    names = {}
    for cell in code_cells(CHAPTERS[7]):
        if "solution" not in cell.metadata.get("tags", ()):
            code = DEFINITION.sub(f"target = {masses}", cell.source)
            code = code.replace("10_001", "251")  # a short race
            exec(re.sub(r'(method="cd"), rng', r"\1, steps=250, rng", code), names)

    target, printed = Distribution.from_dict(masses), capsys.readouterr().out
    p0, p1 = target.probabilities(), up_down(names["first"], target).probabilities()
    assert names["runs"]["cd"][0, 1, -1] == pytest.approx(oracle.exact_divergence(p0, p1))
    assert f"uniform model {oracle.exact_divergence(p0, [1 / len(p0)] * len(p0)):.2f}" in printed
    assert "These are your own results" in printed


@pytest.mark.slow
def test_chapter_7s_solutions_hold_when_she_changes_the_stripes():
    setup, *cells = code_cells(CHAPTERS[7])
    exec(setup.source.replace("k in (1, 2, 3)", "k in (1, 2)"), names := {})
    assert len(names["target"].masses) == 40
    for cell in cells:
        if "solution" in cell.metadata.get("tags", ()):
            exec(cell.source, names)


def test_what_chapter_7_says_of_its_own_run_holds():
    cells = nbformat.read(CHAPTERS[7], 4).cells
    assert "your own results" not in str([cell.get("outputs") for cell in cells])
