"""The workbench loses no machine: not to a reload, a link, a second tab or a closed one."""

import json

import nbformat
import pytest

from rbmlib.widgets import Workbench
from tests.browser.bench import bench_page
from tests.browser.site import CHAPTER_PAGES
from tests.project import ROOT

# As release 1.1 wrote them, in links and in the tab's storage.
OLD_LINK = "_figure=workbench&target=0_0_0_0.25_0_0_0.75_0&units=011*2_101*3&a=12"
FILL = """([storage, records]) => Object.entries(records).forEach(([key, record]) =>
  window[storage].setItem(key, record))"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    return bench_page(tmp_path, monkeypatch)


def click(page, *names):
    for name in names:
        name = f"Hidden unit for {name}" if name.isdigit() else name
        page.locator("[data-figure=workbench]").get_by_role("button", name=name, exact=True).click()


def units(page):
    names = page.locator(".rbm-bench .rbm-name").all_text_contents()
    return [name.removeprefix("λ for ") for name in names if name.startswith("λ")]


def shelf(page):
    """The other machines, each as far as its number of bits."""
    return [row.split(",")[0] for row in page.locator(".rbm-shelf li").all_text_contents()]


def on_shelf(page, verb, name):
    if not page.locator(".rbm-shelf[open]").count():
        page.get_by_text("Other machines").click()
    page.get_by_role("button", name=f"{verb} {name}").first.click()


def paste(page, link):
    click(page, "Paste link")
    page.keyboard.insert_text(link)
    page.keyboard.press("Enter")


def test_undo_and_redo_outlive_a_reload_back_and_the_tab(visit, home):
    page = visit(home)
    click(page, "000", "011", "101", "Undo")
    page.reload()
    click(page, "Undo")
    assert units(page) == ["110", "000"]
    page.goto("about:blank")
    page.go_back()
    click(page, "Redo")
    page = visit(home, beside=page)
    assert units(page) == ["110", "000", "011"]
    page.get_by_role("slider", name="sharpness a").press("Control+Shift+Z")
    assert units(page) == ["110", "000", "011", "101"]
    click(page, "Undo", "111")
    assert page.get_by_role("button", name="Redo").get_attribute("aria-disabled") == "true"
    assert shelf(page) == []


def test_reset_keeps_the_machine_that_it_clears_with_its_target(visit, home):
    page = visit(home)
    click(page, "Reset", "000")
    page.get_by_role("slider", name="Target probability of 001").press("ArrowUp")
    hers = page.locator("pre").text_content()
    click(page, "Reset", "Undo", "Reset", "Reset")
    page = visit(home, beside=page)
    assert (units(page), shelf(page)) == (["110"], ["2 units on 3 bits"])
    on_shelf(page, "Open", "2 units")
    assert page.locator("pre").text_content() == hers


def test_a_link_never_touches_her_machine_and_what_she_does_to_it_is_kept_too(visit, home):
    page = visit(home)
    click(page, "000")
    hers = page.evaluate("({ ...localStorage })")
    page.goto(f"{home}?{OLD_LINK}")
    assert page.get_by_text("Yours is kept apart").is_visible()
    assert page.locator("select option:checked").text_content() == "its own"
    click(page, "Undo")
    page.reload()  # with the link still in the address
    assert units(page) == ["110", "000"]

    paste(page, OLD_LINK)
    click(page, "111")
    page.reload()
    assert units(page) == ["011", "101", "111"]
    assert hers.items() < page.evaluate("({ ...localStorage })").items()
    page.goto(home)
    assert units(page) == units(visit(home, beside=page)) == ["110", "000"]

    on_shelf(page, "Open", "3 units")
    click(page, "Make it mine")
    later = visit(home, beside=page)
    assert (units(later), shelf(later)) == (["011", "101", "111"], ["2 units on 3 bits"])


def test_two_tabs_make_two_machines_and_only_she_removes_one(visit, home):
    first = visit(home)
    click(first, "000")
    second = visit(home, beside=first)
    for tab, pattern in [(first, "001"), (second, "010"), (first, "011"), (second, "000")]:
        click(tab, pattern)
    later = visit(home, beside=first)
    assert (units(later), shelf(later)) == (["110", "010"], ["4 units on 3 bits"])
    on_shelf(later, "Remove", "4 units")
    assert shelf(later) == []
    click(later, "Undo remove")
    on_shelf(later, "Open", "4 units")
    click(later, "Undo")
    assert units(later) == ["110", "000", "001"]


@pytest.mark.parametrize("name", ["λ for 110", "Target probability of 001"])
def test_a_held_key_is_one_step_and_each_press_is_another(visit, home, name):
    page = visit(home)
    slider = page.get_by_role("slider", name=name)
    slider.focus()
    seen = []
    for repeats in (1, 12, 1):
        seen.append(page.locator("pre").text_content())
        for _ in range(repeats):
            page.keyboard.down("ArrowUp")
        page.keyboard.up("ArrowUp")
    assert len(set(seen)) == 3
    for code in reversed(seen):
        click(page, "Undo")
        assert page.locator("pre").text_content() == code


def test_a_link_that_is_cut_says_so_and_one_in_a_sentence_opens(visit, home):
    page = visit(f"{home}?{OLD_LINK}")
    click(page, "Copy link")
    link = page.locator(".rbm-link input").input_value()
    for end in (link.index("_figure") - 1, link.index("bench"), link.index("&a=") + 4, -1):
        page.goto(link[:end])
        assert page.get_by_text("damaged or cut short").is_visible()
        assert units(page) == ["110"]
    for address in (f"{link}&utm_source=chat", f"{link}.", f"{link}”", f"{home}?{OLD_LINK}.5)."):
        page.goto(address)
        assert units(page) == ["011", "101"]
    for sentence in (f"Stuck? See <{link}>. Thanks!", f"Have you tried {link}?"):
        click(page, "Back to mine")
        paste(page, sentence)
        assert units(page) == ["011", "101"]


@pytest.mark.parametrize("width", [1280, 375])
def test_what_came_of_a_link_is_in_sight_on_arrival(site, visit, width):
    address = f"{(site / CHAPTER_PAGES[0]).as_uri()}?{OLD_LINK}"
    for link, words in [(address, "Yours is kept apart"), (address[:-20], "link is damaged")]:
        page = visit(link, width=width)
        page.wait_for_function("scrollY > 0")
        assert page.get_by_text(words).evaluate("""words => {
          const { x, y } = words.getBoundingClientRect();
          return document.elementFromPoint(x + 2, y + 2) === words;
        }""")


def test_what_release_1_1_kept_in_the_tab_is_taken_up(visit, home):
    page = visit(home)
    key = f"rbm-figure 0 {page.evaluate('location.pathname')}"
    page.evaluate(FILL, ["sessionStorage", {key: OLD_LINK}])
    page.reload()
    click(page, "000")
    page.reload()
    assert (units(page), shelf(page)) == (["011", "101", "000"], [])


def test_storage_version_1_opens_whole(visit, home):
    """Two tabs' work, and a machine for a target from the set-up cell."""
    page = visit(home)
    text = (ROOT / "tests/fixtures/workbench-storage-v1.json").read_text("utf-8")
    stored = json.loads(
        text.replace("/my%20book/book/00-introduction.html", home[len("file://") :])
    )
    page.evaluate(FILL, ["localStorage", stored["localStorage"]])
    page = visit(home, beside=page)
    assert units(page) == ["110", "000", "011"]
    assert page.locator("select option:checked").text_content() == "ramp"
    assert shelf(page) == ["2 units on 4 bits", "3 units on 3 bits"]

    page.evaluate(FILL, ["sessionStorage", stored["sessionStorage"]])
    page.reload()
    cells = page.evaluate("rbmBench.cells()")
    machines = [cell["metadata"]["rbm_bench"] for cell in cells]
    for written in [*stored["localStorage"].values(), *stored["sessionStorage"].values()]:
        old = json.loads(written)
        others = old.pop("others", [])
        for part in [
            {"now": old["state"]} if "spec" in old else old,
            *({"now": s} for s in others),
        ]:
            assert any(part.items() <= machine.items() for machine in machines)

    on_shelf(page, "Remove", "2 units on 4 bits")
    page.reload()
    assert len(page.evaluate("rbmBench.cells()")) == len(cells) - 1


def test_python_is_given_her_units_for_a_target_with_one_mass_changed(visit, home):
    page = visit(home)
    click(page, "000")
    page.reload()
    bench = Workbench({"000": 2, "011": 2, "101": 3, "110": 4})
    bench.resume(page.evaluate("rbmBench.kept()")["1dedc1bc"])
    assert bench.rbm.W.tolist() == [[4, 4, -4], [-4, -4, -4]]
    assert bench.target.masses[0] == pytest.approx(2 / 11)


def test_her_machines_travel_in_a_notebook(visit, home):
    page = visit(home)
    click(page, "000", "001")
    paste(page, "?_figure=workbench&target=0.5_0_0_0.5&units=11*2&a=12")
    click(page, "00")
    cells = page.evaluate("rbmBench.cells()")
    nbformat.validate({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})
    _, link, _, code, _ = "".join(cells[0]["source"]).split("```")
    names = {}
    exec(code.removeprefix("python"), names)
    assert names["rbm"].c.tolist() == [-10, 1]

    elsewhere = visit(home)
    junk = [None, 3, {"metadata": {"rbm_bench": {"now": {"target": "1", "units": 2}}}}]
    assert [elsewhere.evaluate("c => rbmBench.take(c)", cells + junk) for _ in "12"] == [2, 0]
    click(elsewhere, "Undo")
    assert (units(elsewhere), shelf(elsewhere)) == (["110", "000"], ["2 units on 2 bits"])
    paste(elsewhere, link)
    assert units(elsewhere) == ["11", "00"]


def test_spoilt_storage_is_ignored_and_full_storage_is_reported(visit, home):
    page = visit(home)
    click(page, "000")
    page.evaluate("""() => {
      for (const storage of [localStorage, sessionStorage])
        for (const key of Object.keys(storage)) storage[key] = '{"now": [1]}';
    }""")
    page.reload()
    assert units(page) == ["110"]
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    click(page, "000")
    paste(page, OLD_LINK)
    click(page, "Back to mine")
    assert units(page) == ["110", "000"]
    assert page.get_by_text("will not store your work").is_visible()
