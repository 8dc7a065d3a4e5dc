"""A lecturer's own small book: with a new figure, without solutions, and built without npm."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.browser.site import BIN, build, picture, table
from tests.browser.test_phone import SIDEWAYS
from tests.project import CHAPTERS, ROOT, python_example

MARKUP = "</script><b id=injected>&amp;"
LABELLED = f"""
from ipywidgets import Dropdown
text = {MARKUP!r}
def labelled(choice):
    return [Bars(text, [text], [0.5]), Readouts({{text: choice}})]
labelled.__doc__ = text + "\\n" + text
Explorer(labelled, choice=Dropdown(options=[text], description=text))
"""


AWKWARD = """
from ipywidgets import IntSlider
from rbmlib.widgets import Curve, Curves
def awkward(locked, lazy):
    curves = [Curve("c", [0.5, -7, 0.5])]
    return [
        Bars("b", ["x", "y", "z"], [2.5, 0.5, -1], target=[1, 3, 0]),
        Curves("c", "x", [0, 1, 2], curves, limits=(0, 1), points=[(2, 9)]),
        Readouts({"lazy": lazy}),
    ]
locked, lazy = IntSlider(max=2, disabled=True), IntSlider(max=2, continuous_update=False)
Explorer(awkward, locked=locked, lazy=lazy)
"""
WIDE_TABLE = "\n".join(f"|{cell}" * 8 + "|" for cell in ("heading", "---", "0.123456"))


@pytest.fixture(scope="module")
def edition(browser, tmp_path_factory):
    source = tmp_path_factory.mktemp("edition")
    for folder in ("rbmlib", "tools", "book/_static"):
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("_config.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, source)
    (source / "_toc.yml").write_text("format: jb-book\nroot: book/chapter\n")
    notebook = nbformat.read(CHAPTERS[0], 4)
    examples = (python_example("book/appendix/contributing.md"), LABELLED, AWKWARD)
    notebook.cells += [new_code_cell(code) for code in examples]
    notebook.cells.append(new_markdown_cell(WIDE_TABLE))
    nbformat.write(notebook, source / "book/chapter.ipynb")
    # With no npm on the path, as on many a lecturer's machine.
    printed = build(source, source, SOLUTIONS="no", PATH=str(BIN), REQUIRE_BROWSER="")
    assert printed.count("The book will have no Run buttons, because npm is not installed.\n") == 1
    return source / "_build/html"


def test_no_solution_is_left_in_any_file(edition):
    phrases = ("Solution 0.", "nine parts", "9 * doubled")
    assert all(phrase in CHAPTERS[0].read_text("utf-8") for phrase in phrases)
    files = [edition / "book/chapter.html", *sorted(edition.glob("_sources/book/chapter.ipynb*"))]
    assert all("Exercise 0.3" in path.read_text("utf-8") for path in files)
    for path in filter(Path.is_file, edition.rglob("*")):
        assert not any(phrase.encode() in path.read_bytes() for phrase in phrases), path
    assert '"nine"' not in (edition / "searchindex.js").read_text("utf-8")
    nbformat.validate(nbformat.read(files[1], 4))


def test_the_contributing_example_is_live(edition, visit):
    figure = visit(edition / "book/chapter.html").locator("[data-figure=agreement]")
    before = picture(figure)
    figure.get_by_role("slider", name="weight s").press("Home")
    assert picture(figure) != before
    assert table(figure)["model"] == ["0.25"] * 4


def test_a_users_text_stays_text(edition, visit):
    page = visit(edition / "book/chapter.html")
    figure = page.locator("[data-figure=labelled]")
    assert table(figure)["bar"] == [MARKUP]
    assert figure.locator(".rbm-title").text_content() == MARKUP
    assert page.locator("#injected").count() == 0


def test_a_value_that_leaves_its_axis_is_marked_and_labelled(edition, visit):
    figure = visit(edition / "book/chapter.html").locator("[data-figure=awkward]")
    assert figure.locator(".rbm-beyond").all_text_contents() == ["2.5", "3", "−1", "−7", "9"]


def test_a_control_may_be_disabled_or_wait_for_its_release(edition, visit):
    figure = visit(edition / "book/chapter.html").locator("[data-figure=awkward]")
    assert figure.get_by_role("slider", name="locked").is_disabled()
    assert figure.get_by_role("button", name="Increase locked").is_disabled()
    lazy = figure.get_by_role("slider", name="lazy")
    for event, shown in [("input", "0"), ("change", "2")]:
        lazy.evaluate("(s, event) => { s.value = 2; s.dispatchEvent(new Event(event)) }", event)
        assert figure.locator(".rbm-readouts b").text_content() == shown


def test_without_npm_there_are_no_run_buttons(edition, visit):
    page = visit(edition / "book/chapter.html")
    assert page.locator(".rbm-code").count() > page.locator(".rbm-code-bar").count() == 0


def test_without_npm_a_table_still_fits_a_phone(edition, visit):
    page = visit(edition / "book/chapter.html", width=375)
    assert page.locator(".rbm-stacked td", has_text="0.123456").count() == 8
    assert page.evaluate(SIDEWAYS) == []
