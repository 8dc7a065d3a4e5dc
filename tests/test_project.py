"""Guards on the notebooks, the documentation and the wheel."""

import re

import nbformat
import pytest

import rbmlib
import rbmlib.exercises
import rbmlib.widgets
from tests.project import CHAPTERS, ROOT, python_example

chapters = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@chapters
def test_a_chapter_is_stored_executed_with_only_text_and_stills(path):
    """nbval would pass a notebook that was never run, having nothing to compare."""
    notebook = nbformat.read(path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [c.execution_count for c in code] == list(range(1, len(code) + 1)), "run make refresh"
    assert all(cell.outputs for cell in code if "print(" in cell.source), "run make refresh"
    for output in (output for cell in code for output in cell.outputs):
        data = output.get("data", {})
        assert output.get("name") == "stdout" or set(data) - {"image/png"} == {"text/plain"}
        assert "image/png" in data or "Live figure" not in str(data), "run make refresh"
    assert "widgets" not in notebook.metadata
    assert not any("rbm_workbench" in part.metadata for part in [notebook, *code]), (
        "run make refresh"
    )


def test_the_stored_stills_are_small():
    stills = [re.findall(r'"image/png": "(.*)"', path.read_text("utf-8")) for path in CHAPTERS]
    assert all(stills)
    assert sum(len(still) for chapter in stills for still in chapter) <= 3e6


@chapters
def test_each_exercise_is_followed_by_its_tagged_solution(path):
    cells = nbformat.read(path, 4).cells
    titles = [re.match(r":::\{admonition\} (Exercise|Solution) (\S+)", c.source) for c in cells]
    exercises = [i for i, title in enumerate(titles) if title and title[1] == "Exercise"]
    assert len(exercises) >= 3
    for number, i in enumerate(exercises, 1):
        assert titles[i][2] == f"{int(path.name[:2])}.{number}"
        solution = next(j for j in range(i + 1, len(cells)) if titles[j])
        assert titles[solution].groups() == ("Solution", titles[i][2])
        assert "solution" in cells[solution].metadata.tags
        if "(code)" in cells[i].source:
            hint, starter = cells[i + 1 : solution]
            assert f"Hint {titles[i][2]}\n:class: dropdown" in hint.source
            assert f'check("{titles[i][2]}", ' in starter.source
            assert starter.metadata.tags == ["starter"]
    assert path == CHAPTERS[0] or sum("(code)" in cells[i].source for i in exercises) >= 2


@chapters
def test_a_solutions_code_is_folded_asserts_its_answer_and_shows_nothing(path):
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and "solution" in cell.metadata.get("tags", ()):
            assert re.match(r"# Solution \d+\.\d+\n", cell.source)
            assert "assert " in cell.source
            assert cell.metadata.jupyter.source_hidden
            assert not cell.outputs


@chapters
def test_a_notebook_opens_by_saying_how_to_install_this_release(path):
    wheel = f"rbmlib-{rbmlib.__version__}-py3-none-any.whl"
    assert (
        f'install "{wheel}[widgets]" jupyterlab jupyterlab-myst'
        in nbformat.read(path, 4).cells[0].source
    )
    assert set(re.findall(r"rbmlib-[\w.-]+whl", path.read_text("utf-8"))) == {wheel}


def test_the_list_of_results_has_every_result():
    text = "\n".join(cell.source for path in CHAPTERS for cell in nbformat.read(path, 4).cells)
    page = (ROOT / "book/appendix/results.md").read_text("utf-8")
    results = re.findall(r"\{admonition\} (.*)\n:class: important theorem", text)
    assert sorted(re.findall(r"^\| \[(.*?)\]\(\.\./", page, re.M)) == sorted(results)


def test_the_reference_lists_every_public_name():
    page = (ROOT / "book/appendix/library.md").read_text("utf-8")
    listed = re.findall(r"^\.\. (?:auto(?:function|class|exception)|py:class):: (\w+)", page, re.M)
    assert sorted(listed) == sorted(
        rbmlib.__all__ + rbmlib.widgets.__all__ + rbmlib.exercises.__all__
    )


def test_the_readme_example_runs():
    names = {}
    exec(python_example("README.md"), names)
    assert rbmlib.kl(names["target"], names["rbm"]) <= 1e-6
