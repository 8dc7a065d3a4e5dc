"""Running code in the page, from disk, with the network blocked. The tests share one Python."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from rbmlib import RBM, load, save
from tests.browser.reader import (
    add_below,
    download,
    open_file,
    outdated,
    output,
    press,
    run,
    status,
    unfold,
    write,
)
from tests.browser.site import picture, table

OWN_TARGET = 'target = Distribution.from_dict({"0001": 1, "1111": 3})'
READERS = "Drawn from your code"
OWN_FIGURE = """
import time
from ipywidgets import IntSlider
from rbmlib.widgets import Explorer, Readouts
drawn = []
def slow(k):
    time.sleep(0.3)
    drawn.append(k)
    return [Readouts({"k": k, "draws": len(drawn)})]
Explorer(slow, k=IntSlider(max=30))
"""
DRAG = """slider => {
  for (let k = 1; k <= 30; k++) {
    slider.value = k;
    slider.dispatchEvent(new Event("input"));
  }
}"""
DROP = """(cell, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  cell.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def page(chapters, visit_once):
    page = visit_once(chapters[4])
    assert not page.evaluate("window.rbmPythonFiles || window.rbmEditor")
    return page


@pytest.fixture
def first(page):
    cell = page.locator(".rbm-code").first
    unfold(cell)
    yield cell
    press(cell, "Reset")
    run(cell)


@pytest.fixture
def scratch(page):
    cell = add_below(page.locator(".tag_remove-input").first)
    yield cell
    press(cell, "Remove")


def with_target(cell, line):
    return re.sub(r"(?m)^target = .*$", line, cell.locator("pre").first.text_content())


def test_a_double_click_runs_once_and_text_stays_text(scratch):
    write(scratch, "print('<b>x</b>')\n1 / 0")
    scratch.get_by_role("button", name="Run").dblclick()
    expect(status(scratch)).to_contain_text("of 3)")
    expect(status(scratch)).to_have_text("It ended in an error.")
    assert output(scratch).text_content().startswith("<b>x</b>\nTraceback")
    assert run(scratch, "target.n_visible") == "3\n"
    assert run(scratch, "target.n_visible;") == ""


def test_the_page_warns_of_its_short_integers_where_code_is_typed(scratch):
    expect(scratch).to_contain_text("dtype=np.int64")
    assert (
        run(scratch, "np.int_().itemsize, int(np.arange(100001, dtype=np.int64).sum())")
        == "(4, 5000050000)\n"
    )


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        ("all_states(22)", "the limit is 21."),
        ("all_states(25)", "the limit is 21."),
        ("Distribution.from_dict({'0' * 25: 1}).probabilities()", "the limit is 2^24 in this"),
    ],
)
def test_a_refusal_names_the_pages_own_limit(scratch, call, limit):
    assert limit in run(scratch, f"import rbmlib as rb; rb.{call}")


def test_there_is_one_namespace_and_the_page_shows_what_it_ran(scratch):
    lower = add_below(scratch)
    write(scratch, "losses = []\nhistory = {'loss': losses}")
    source = "%time losses.append(1)\nfor i in (1, 2): print(i, history, end='\\r')"
    assert re.fullmatch(r"Wall time: .*\n2 {'loss': \[1\]}", run(lower, source))
    expect(lower).to_contain_text("Python first ran the cell that sets history and losses.")
    assert run(lower).endswith("[1, 1]}")
    expect(lower).not_to_contain_text("first ran")
    write(scratch, "losses = [0]\nhistory = losses")
    expect(outdated(lower)).to_contain_text("code that it uses has changed")
    press(lower, "Update")
    expect(output(lower)).to_contain_text("2 [0, 1]")
    expect(outdated(lower)).to_be_hidden()
    press(lower, "Remove")


def test_a_figure_follows_the_target_until_that_is_reset(page, first, scratch):
    cell = page.locator(".tag_remove-input").first
    figure = cell.locator(".rbm-figure")
    sharpness = figure.get_by_role("slider", name="sharpness")
    sharpness.press("End")
    books, setting = picture(figure), sharpness.get_attribute("aria-valuetext")

    run(first, with_target(first, OWN_TARGET))
    expect(cell).to_contain_text(READERS)
    assert sorted(table(figure)["target"])[-2:] == ["0.25", "0.75"]
    expect(sharpness).to_have_attribute("aria-valuetext", setting)
    before = picture(figure)
    sharpness.press("Home")
    expect(figure.locator(".rbm-panels")).not_to_have_js_property("innerHTML", before)

    write(scratch, "import time; time.sleep(1.5)")
    press(scratch, "Run")
    expect(cell).to_contain_text("Python is busy")
    expect(cell).to_contain_text(READERS)

    run(first, with_target(first, 'target = Distribution.from_dict({"0" * 9: 1})'))
    expect(cell).to_contain_text("could not be drawn. ValueError: The target has 9 bits")
    press(first, "Reset")
    expect(cell.locator(".rbm-figure-note")).to_be_hidden()
    assert picture(figure) == books


def test_a_readers_own_figure_is_live_and_skips_stale_draws(scratch):
    run(scratch, OWN_FIGURE)
    slider, shown = scratch.get_by_role("slider"), scratch.locator(".rbm-readouts b")
    slider.focus()
    slider.evaluate(DRAG)
    expect(shown).to_have_text(["30", "3"])  # as it opened, the drag's first step, and its last


def test_a_file_goes_in_and_a_model_comes_out(page, scratch, tmp_path):
    (sheet := tmp_path / "café 1.csv").write_bytes("thé;lait\r\n1;0\r\n1;1\r\n".encode("utf-16"))
    save(RBM([[1, 2]], [3, 4], [5]), model := tmp_path / "model.npz")
    assert "Open file" in run(scratch, "import rbmlib as rb; rb.load('model.npz')")
    for name in ("helper.py", "my notes.py"):
        (tmp_path / name).write_text("n = 1")
    for path in (sheet, model, *tmp_path.glob("*.py")):
        assert "Error" not in run(scratch, re.search(r"as in (.*?)\. It", open_file(page, path))[1])
    scratch.get_by_role("textbox").evaluate(DROP, "0,1,1")
    press(page.locator(".rbm-notice"), "Close")
    source = """import rbmlib as rb
rows = rb.read_patterns("café 1.csv")
print(rows.names, np.array(rows).tolist(), np.array(rb.read_patterns("dropped.csv")))
rb.save(rb.load("model.npz").add_unit([6, 7], 8), "12345678.npz")"""
    assert run(scratch, source) == "('thé', 'lait') [[1, 0], [1, 1]] [[0 1 1]]\n"
    saved = download(scratch.get_by_role("link"), tmp_path)
    assert saved.name == "12345678.npz"
    assert np.array_equal(load(saved).W, [[1, 2], [6, 7]])

    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(50_000_001)
    assert "not opened: it has 51 MB, and the page takes 50 MB" in open_file(page, large)


def test_a_long_run_shows_its_progress_and_a_stop_loses_nothing(page, first, scratch):
    cell = page.locator(".tag_remove-input").first
    run(first, with_target(first, OWN_TARGET))
    expect(cell).to_contain_text(READERS)
    endless = "from rbmlib import fit\nmine = fit(target, 4, method='cd', steps=10**8)"
    run(scratch, "open('kept.txt', 'w').write('still here')")
    write(scratch, f"print('flood' * 10**5)\n{endless}")
    page.keyboard.press("Shift+Enter")
    expect(output(scratch)).to_contain_text("The rest of the output is not shown")
    expect(scratch.locator(".rbm-code-progress").first).to_contain_text("0%")
    press(scratch, "Stop")
    expect(status(scratch)).to_contain_text("Stopped. Python has restarted")

    cell.get_by_role("slider", name="sharpness").press("Home")  # which starts Python again
    expect(cell).to_contain_text("or were stopped. Press Run all.")
    run(first)
    before = picture(cell)
    cell.get_by_role("slider", name="sharpness").press("End")
    expect(cell.locator(".rbm-panels")).not_to_have_js_property("innerHTML", before)
    expect(cell).to_contain_text(READERS)
    lower = add_below(scratch)
    assert re.match(
        r"(?s)still here\n.*NameError", run(lower, "print(open('kept.txt').read()); mine")
    )
    expect(lower).to_contain_text("The cell that sets mine was not run, because you stopped")
    press(lower, "Remove")


def test_after_a_stop_her_cells_are_not_half_run_again(scratch):
    cells = [scratch]
    for source in ("xs = []", "xs.append(1)", "def add(): xs.append(30)\nadd()"):
        run(cells[-1], source)
        cells.append(add_below(cells[-1]))
    write(last := cells[-1], "print('looping')\nwhile True: pass")
    press(last, "Run")
    expect(output(last)).to_have_text("looping")
    press(last, "Stop")
    expect(status(last)).to_contain_text("Stopped.")
    for _ in range(2):
        assert "NameError: name 'xs'" in run(last, "print(xs)")
        expect(last).to_contain_text("Run all does")
    for cell in cells[:-1]:
        run(cell)
    assert run(last) == "[1, 30]\n"
    for cell in cells[:0:-1]:
        press(cell, "Remove")


def test_the_workbench_comes_back_to_python_on_either_target(chapters, visit):
    page = visit(chapters[0])
    first, cell = page.locator(".rbm-code").first, page.locator(".tag_remove-input").first
    scratch = add_below(cell)
    press(cell, "Hidden unit for 001")
    assert run(scratch, "bench.rbm.W.shape") == "(2, 3)\n"
    run(first, with_target(first, OWN_TARGET))
    for pattern in ("0001", "0010"):
        press(cell, f"Hidden unit for {pattern}")
    source = "bench.rbm.W.shape, bench.target.masses.tolist()"
    assert run(scratch, source) == "((3, 4), [0.25, 0.75])\n"
    press(first, "Reset")
    expect(status(first)).to_contain_text("Python still has the names from your code")
    run(first)
    assert run(scratch).startswith("((2, 3), [0.1")
    press(first, "Undo reset")
    expect(outdated(cell)).to_contain_text("This is the book’s figure, and it is out of date")
    run(first)
    expect(outdated(cell)).to_be_hidden()
    assert run(scratch) == "((3, 4), [0.25, 0.75])\n"


def test_a_file_remakes_only_its_figures_which_keep_their_own_links(chapters, visit, tmp_path):
    page = visit(chapters[9])
    first, second = (page.locator(f"[data-figure=columns{end}]") for end in ("", "-2"))
    press(second, "pairs")
    press(second, "Copy link")
    link = second.locator(".rbm-link input").input_value()
    arrived = visit(link).get_by_role("button", name="pairs", exact=True)
    assert [one.get_attribute("aria-pressed") for one in arrived.all()] == ["false", "true"]

    (sheet := tmp_path / "yours.csv").write_text("<b>cats,dogs\n" + "1,0\n0,1\n1,1\n" * 9, "utf-8")
    open_file(page, sheet)
    run(page.locator(".rbm-code").nth(1), 'rows = rb.read_patterns("yours.csv")')
    for figure in (first, second):
        expect(figure).to_contain_text("<b>cats")
    expect(page.locator(".rbm-figure-note:visible")).to_have_count(2)
    press(second, "Reset")
    press(second, "Paste link")
    page.keyboard.insert_text(link)
    page.keyboard.press("Enter")
    expect(second.get_by_role("button", name="pairs")).to_have_attribute("aria-pressed", "true")

    sheet.write_text("mice,dogs\n" + "1,0\n0,1\n1,1\n" * 9, "utf-8")
    open_file(page, sheet)
    expect(
        page.get_by_text("This figure is out of date: the file yours.csv has changed")
    ).to_have_count(2)
    cell = page.locator(".tag_remove-input").first
    press(cell, "Update")
    expect(first).to_contain_text("mice")
    expect(outdated(cell)).to_be_hidden()
    page.reload()
    expect(outdated(cell)).to_contain_text("This is the book’s figure")
    page.get_by_text("Your files (1)").click()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page.locator(".rbm-file-list"), "Remove")
    expect(page.locator(".rbm-file-list")).to_be_hidden()


def test_a_verdict_lasts_as_long_as_its_code(page, chapters):
    """Last, since it ends the shared Python."""
    starter = page.locator(".tag_starter", has_text='"4.6"')
    solution = page.locator(".tag_solution", has_text='passes("4.6"').locator("pre").first
    body = re.search(r"(?ms)^( *)def lean_staircase.*?\n\n", solution.text_content())
    answer = re.sub(f"(?m)^{body[1]}", "", body[0])
    assert "not yet" in run(starter, 'check("4.6", lambda target: 1)')
    helper = add_below(page.locator(".tag_remove-input").first)
    write(helper, answer)
    write(starter, 'check("4.6", lean_staircase)')
    press(page, "Run all")
    expect(status(page.locator(".rbm-toolbar"))).to_have_text(re.compile(r"Ran \d+ cells."))
    expect(output(starter)).to_contain_text("Exercise 4.6: passed")
    expect(page.locator(".rbm-outdated")).to_have_count(0)
    write(starter, '# Solved!\ncheck("4.6", lean_staircase)')
    page.reload()
    expect(output(starter)).to_contain_text("Exercise 4.6: passed")
    expect(outdated(starter)).to_be_hidden()
    write(helper, "def lean_staircase(target): return 1")
    expect(outdated(starter)).to_contain_text("This verdict is out of date")
    page.goto(chapters[0].as_uri())
    page.get_by_role("link", name="Exercise 4.6, changed since it passed").click()
    write(helper, answer)
    press(starter, "Reset")
    page.get_by_text("Code set aside").click()
    press(page.locator(".rbm-aside-item", has_text="Solved!"), "Put back")
    expect(output(starter)).to_contain_text("Exercise 4.6: passed")
    assert not page.evaluate("window.rbmPythonFiles")
    page.goto(chapters[0].as_uri())
    expect(page.locator(".rbm-passed")).to_contain_text("you have passed 1 of the")
    page.get_by_role("link", name="Exercise 4.6, passed").click()
    expect(page.locator("#exercise-4-6")).to_be_visible()
