"""A reader's work is never lost. None of this starts Python."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.reader import add_below, code, download, open_file, outdated, press, write
from tests.project import CHAPTERS, ROOT

FORBID = """Object.defineProperty(window, "localStorage", { get() {
  if (new Error().stack.includes("runner.js")) throw new DOMException("", "SecurityError");
  return sessionStorage; // for the theme, whose own errors would fail the test
} })"""
FILL = """() => {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage.setItem(size, "x".repeat(size)); } catch {}
  }
}"""


def starters(page):
    return page.locator(".tag_starter").nth(0), page.locator(".tag_starter").nth(1)


def set_aside(page):
    return page.locator(".rbm-aside pre")


def my_work(page, folder):
    return download(page.get_by_role("button", name="Download my work"), folder)


def test_reset_and_remove_can_be_undone_even_after_a_reload(chapters, visit):
    page = visit(chapters[2])
    cell, _ = starters(page)
    write(cell, "mine = 1")
    expect(cell).to_have_class(re.compile("rbm-outdated"))
    lower = add_below(cell)
    page.keyboard.type("lower")
    upper = add_below(cell)
    page.keyboard.type("upper")
    cell.get_by_role("button", name="Reset").dblclick()
    expect(cell.get_by_role("textbox")).to_have_count(0)
    upper.get_by_role("button", name="Remove").dblclick()
    press(cell, "Undo remove")
    expect(page.locator(".rbm-added .cm-content")).to_have_text(["upper", "lower"])
    press(lower, "Remove")

    page.goto(chapters[3].as_uri())
    page.go_back()
    page.reload()
    press(cell, "Undo reset")
    assert code(cell) == "mine = 1"
    page.get_by_text("Code set aside (1)").click()
    press(page, "Put back")
    expect(page.locator(".rbm-added .cm-content")).to_have_text(["upper", "lower"])


def test_a_cell_added_under_a_solution_is_not_folded_away_with_it(chapters, visit):
    page = visit(chapters[2])
    box = page.locator(".admonition.solution", has=page.locator(".rbm-code")).first
    box.locator(".admonition-title").click()
    press(box, "Add cell")
    expect(page.get_by_role("textbox", name="Python code")).to_be_focused()
    page.keyboard.type("mine")
    expect(page.locator(".rbm-added")).to_contain_text("Download my work is the safe copy")
    page.reload()
    page.locator(".rbm-added").get_by_role("textbox").click()
    page.keyboard.type("!")
    expect(page.locator(".rbm-added .cm-content")).to_have_text("mine!")
    expect(page.locator(".rbm-added")).not_to_contain_text("safe copy")
    expect(box.locator(".rbm-added")).to_have_count(0)


def test_two_tabs_keep_each_others_work(chapters, visit):
    one = visit(chapters[2])
    two = visit(chapters[2], beside=one)
    write(starters(one)[0], "a = 1")
    write(starters(two)[1], "b = 2")
    add_below(starters(two)[1])
    two.keyboard.type("c = 3")
    for page in (one, two):
        expect(page.locator(".cm-content")).to_have_text(["a = 1", "b = 2", "c = 3"])

    # A tab that slept through the other's edit.
    deaf = "addEventListener('storage', event => event.stopImmediatePropagation())"
    three = visit(chapters[2], beside=one, before=deaf)
    press(starters(three)[0], "Edit")
    write(starters(one)[0], "a = 4")
    three.wait_for_function("JSON.stringify(localStorage).includes('a = 4')")
    three.keyboard.type("#")
    expect(starters(one)[0].get_by_role("textbox")).to_have_text("#a = 1")
    expect(set_aside(one)).to_have_text(["a = 4"])


@pytest.mark.parametrize("storage", ["forbidden", "full"])
def test_the_page_says_when_edits_will_not_last(chapters, visit, storage, tmp_path):
    page = visit(chapters[2], before=FORBID if storage == "forbidden" else "")
    if storage == "full":
        page.evaluate(FILL)
    cell, _ = starters(page)
    write(cell, "mine = 1")
    expect(cell).to_contain_text("Your edits will not last")
    press(cell, "Reset")
    press(cell, "Undo reset")
    assert "mine = 1" in my_work(page, tmp_path).read_text("utf-8")
    if storage == "full":
        page.evaluate("localStorage.clear()")
        write(cell, "mine = 2")
        expect(cell).not_to_contain_text("will not last")


def test_the_work_goes_out_as_a_notebook_and_comes_back_elsewhere(chapters, visit, tmp_path):
    page = visit(chapters[2])
    cell, _ = starters(page)
    write(cell, mine := "λ = '</script>'\n\nprint(λ)\n")
    add_below(cell)
    page.keyboard.type("print(2 * λ)")
    path = my_work(page, tmp_path)
    assert path.name == CHAPTERS[2].name
    nbformat.validate(notebook := nbformat.read(path, 4))
    at = next(i for i, one in enumerate(notebook.cells) if one.source == mine)
    books = nbformat.read(CHAPTERS[2], 4).cells
    books[at].source = mine
    assert notebook.cells[at + 1].source == "print(2 * λ)"
    assert [
        (c.id, c.source, c.metadata) for c in notebook.cells[: at + 1] + notebook.cells[at + 2 :]
    ] == [(c.id, c.source, c.metadata) for c in books]

    other = visit(chapters[2])
    write(starters(other)[0], "older = 1")
    write(starters(other)[1], "only_here = 1")
    for _ in range(2):
        assert "brought 1 edited cell and 1 added cell" in open_file(other, path)
    assert code(starters(other)[0]) == mine
    expect(other.locator(".cm-content")).to_have_text(
        [re.compile("λ"), "print(2 * λ)", "only_here = 1"]
    )
    expect(set_aside(other)).to_have_text(["older = 1"])

    (cut := tmp_path / "cut.ipynb").write_bytes(path.read_bytes()[:500])
    assert "not opened: it is damaged" in open_file(other, cut)
    assert "not opened: none of its cells" in open_file(other, CHAPTERS[3])
    assert "brought 0 edited cells and 0 added" in open_file(other, CHAPTERS[2])
    other.goto(chapters[3].as_uri())
    assert "it belongs to 02-adding-a-unit" in open_file(other, path)


def test_the_workbenchs_machine_goes_with_the_work(chapters, visit, tmp_path):
    page, other = visit(chapters[0]), visit(chapters[0])
    press(page, "Hidden unit for 001")
    nbformat.validate(nbformat.read(path := my_work(page, tmp_path), 4))
    bench = next(c for c in nbformat.read(path, 4).cells if "rbm_workbench" in c.metadata)
    assert len(json.loads(bench.metadata.rbm_workbench.shown)[0]["state"]["units"]) == 2
    assert open_file(other, path).endswith("It also had 1 machine for the workbench.")
    expect(other.locator(".rbm-figure")).to_contain_text("2 hidden units")


def test_what_release_1_2_stored_is_there_with_its_verdict(chapters, visit):
    stored = json.loads((ROOT / "tests/fixtures/page-storage-1.2.json").read_text("utf-8"))
    page = visit(chapters[2])
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    mine = ['{"001": 1, "111": 3}', "p = np.exp(rbm.log_prob(u))", "print(target.masses)"]
    expect(page.locator(".cm-content")).to_contain_text(mine)
    expect(set_aside(page)).to_have_text(["first_try = 1"])
    solved = page.locator(".tag_starter", has_text="Exercise 2.4: passed")
    expect(outdated(solved)).to_be_hidden()
    expect(outdated(page.locator(".rbm-code", has_text="KL falls from"))).to_be_visible()
    assert stored.items() <= page.evaluate("({ ...localStorage })").items()


@pytest.mark.parametrize("number", [0, 6, 9])
def test_what_release_1_1_stored_is_in_its_cell_or_is_offered(chapters, visit, number):
    stored = json.loads((ROOT / "tests/fixtures/page-storage-1.1.json").read_text("utf-8"))
    stored[f"rbm-code {chapters[number].as_posix()} a cell of no release"] = (
        "# My work in cell gone"
    )
    mine = {
        re.search(r"cell (\w+)", text)[1]: text
        for key, text in stored.items()
        if chapters[number].name in key
    }
    page = visit(chapters[number])
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    placed = [id for id in mine if page.locator(f"#cell-{id} button:text-is('Edit')").count()]
    expect(page.locator(".cm-content")).to_have_count(len(placed))
    assert len(placed) > 1
    for id in placed:
        expect(page.locator(f"#cell-{id} .cm-line").first).to_have_text(mine[id].splitlines()[0])
    assert sorted(set_aside(page).all_text_contents()) == sorted(
        mine[id] for id in mine.keys() - placed
    )

    page.locator(".rbm-aside-item", has_text="cell gone").get_by_role(
        "button", name="Put in a new cell"
    ).click()
    press(starter := starters(page)[0], "Reset")
    page.reload()
    expect(page.locator(".rbm-added")).to_contain_text("cell gone")
    expect(starter.get_by_role("textbox")).to_have_count(0)
    assert stored.items() <= page.evaluate("({ ...localStorage })").items()
