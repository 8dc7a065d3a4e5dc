"""Which cells of a handed-in notebook are run."""

import inspect

import pytest

from tests.exercises.answers import RIGHT
from tests.tools.mark.handed_in import GRAY, answered, chapter, code, find, marks, notebook, write
from tools.mark.chapters import chapters, chapters_in, code_cells
from tools.mark.selection import select
from tools.runner.in_page.cells import Cell


def selected(cells):
    cells = code_cells(notebook(cells).encode())
    return select(cells, chapters_in(cells))


def test_every_code_exercise_is_found_with_its_function():
    found = {number: name for one in chapters() for number, name in one.exercises.items()}
    assert found == {number: answer.__name__ for number, answer in RIGHT.items()}


@pytest.mark.parametrize("number", range(1, 12))
def test_an_untouched_chapter_is_known_and_nothing_of_it_is_hers(number):
    assert chapters_in(chapters()[number].cells) == [chapters()[number]]
    found = selected(chapter(number))
    assert found.hers == found.left_out == found.notes == []


@pytest.mark.parametrize("number", ["7.5", "9.4"])
def test_an_answer_does_not_make_its_chapter_train(number, desk, tmp_path, monkeypatch):
    monkeypatch.setattr("rbmlib.fit", None)
    monkeypatch.setattr("rbmlib.figures.greedy_race", None)
    answer = f"import itertools\n{inspect.getsource(RIGHT[number])}"
    write(tmp_path / "in/1.ipynb", answered(chapter(int(number[0])), {number: answer}))
    (row,) = marks(tmp_path / "in").values()
    assert row[f"exercise {number}"] == "1"
    assert "raised" not in row["notes"]


def test_an_answer_has_the_chapters_own_functions(desk, tmp_path):
    answer = """def best_height(target, u, a):
    best = 0
    for step in 2.5 / 2 ** np.arange(9):
        best = min(best - step, best + step, best, key=lambda lam: change(target, u, a, lam))
    return best
"""
    write(tmp_path / "in/1.ipynb", answered(chapter(3), {"3.6": answer}))
    assert marks(tmp_path / "in")["1.ipynb"]["exercise 3.6"] == "1"


@pytest.mark.parametrize("kept", ["tag", "id", "text"])
def test_a_solution_is_known_by_any_one_of_its_signs(kept, desk, tmp_path):
    cells = [*chapter(8), code("hers = 1")]
    solution = find(cells, 'passes("8.6"')
    if kept != "tag":
        solution["metadata"] = {}
    if kept != "id":
        solution["id"] = "new"
    if kept != "text":
        solution["source"] = GRAY
    (row,) = marks(write(tmp_path / "in/1.ipynb", cells).parent).values()
    assert row["exercise 8.6"] == ("0" if kept == "text" else "")
    assert "was not run" in row["notes"]


def test_a_starter_sets_only_its_function_so_leaving_it_out_loses_nothing():
    for one in chapters():
        starters = [c.code for c in one.cells if "starter" in c.tags and "check(" in c.code]
        assert Cell("", "\n".join(starters), None).sets == set(one.exercises.values())


def test_a_solution_that_is_merged_with_her_cell_is_cut_out_of_it():
    cells = chapter(8)
    merged = code(GRAY + "\n\n" + "".join(find(cells, 'passes("8.6"')["source"]))
    assert [cell.code for cell in selected([*cells, merged]).hers] == [GRAY.strip()]
