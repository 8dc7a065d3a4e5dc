"""What a student sees in the page is what the lecturer marks."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.reader import add_below, download, open_file, outdated, run, write
from tests.tools.mark.handed_in import COVER, GRAY, marks

CHECK = 'check("8.6", gray_code)'
TALLY = "['8.5', '8.6'].map(number => JSON.parse(localStorage['rbm-passed ' + number] ?? false))"


def test_the_pages_tally_is_the_markers(chapters, visit, tmp_path):
    pytest.importorskip("deno")
    page, tallies = visit(chapters[8]), []
    cover, gray = (page.locator(".tag_starter").nth(i) for i in (-2, -1))

    def hand_in():
        """By the header's link, which gives her work if she has any."""
        page.get_by_role("button", name="Download this page").click()
        link = page.locator(".btn-download-source-button")
        path = download(link, tmp_path / f"in/2026000{len(tallies)}")
        page.keyboard.press("Escape")
        nbformat.validate(nbformat.read(path, 4))
        tallies.append(page.evaluate(TALLY))
        return path

    hand_in()
    (size := tmp_path / "two.txt").write_text("2")
    open_file(page, size)
    reading = GRAY.replace("// 2", "// int(open('two.txt').read())")
    assert "passed" in run(gray, reading + CHECK)
    second_try = add_below(gray)
    assert "not yet" in run(second_try, GRAY.replace(" ^ i // 2", "") + CHECK)
    assert "passed" in run(cover, COVER + 'check("8.5", greedy_cover)')
    write(cover, COVER.replace("== 1]", "== 2]") + 'check("8.5", greedy_cover)')
    expect(outdated(cover)).to_be_visible()
    hand_in().with_name("two.txt").write_text("2")
    expect(page.locator(".rbm-notice")).to_contain_text("Your code uses two.txt")

    renamed = GRAY.replace("// 2", "// TWO") + CHECK
    run(gray, f"TWO = 2\n{renamed}")
    assert "passed" in run(gray, f"HALF = 2\n{renamed}")
    run(second_try)
    hand_in()

    rows = [row for name, row in marks(tmp_path / "in").items() if name.endswith(".ipynb")]
    assert tallies == [[False, False], ["changed", True], ["changed", True]]
    found = [[row["exercise 8.5"], row["exercise 8.6"]] for row in rows]
    assert found == [["", ""], ["0", "1"], ["0", ""]]
    assert "blank notebook" in rows[0]["notes"]
    assert "saved output says that it passed" in rows[2]["notes"]
