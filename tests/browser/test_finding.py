"""Getting to a result, and taking a chapter away."""

import re

import nbformat
import pytest
from docutils.nodes import make_id
from playwright.sync_api import expect

from tests.browser.site import CHAPTER_PAGES
from tests.browser.test_build import stored_figures
from tests.project import CHAPTERS, ROOT

AT_THE_TOP = """id => {
  const box = document.getElementById(id)?.getBoundingClientRect();
  return box?.top >= document.querySelector(".bd-header-article")?.offsetHeight && box.top < 200;
}"""


HITS = """queries => queries.map(query => Search._performSearch(...Search._parseQuery(query))
  .reverse().map(([page, , address]) => [page, address.split("#")[1] ?? ""]))"""
WANTED = {
    "Lindsey": "lindseys-lemma",
    "lindseys lemma": "lindseys-lemma",
    "Lindsey’s Lemma": "lindseys-lemma",
    "Jensen": "jensens-inequality",
    "van der Maaten": "van-der-maatens-theorem",
    "counting bound": "the-counting-bound",
    "pair cover theorem": "the-pair-cover-theorem",
    "theorem 2.4": "theorem-2-4",
    "Exercise 4.3": "exercise-4-3",
    "Gibbs sampling": "gibbs-sampling",
    "parity": "term-parity",
    "free energy": "term-free-energy",
    "cross ratios": "term-cross-ratio",
    "Gray code": "term-gray-code",
    "DBN": "term-deep-belief-network",
    "approximate": "rbmlib.approximate",
    "the dip that proves Theorem 2.3": "figure-the-dip-that-proves-theorem-2-3",
}


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("Lindsey's lemma", "lindseys-lemma"),
        ("sharpness", "term-sharpness"),
        ("the layers of a DBN", "figure-the-layers-of-a-dbn"),
    ],
)
def test_the_first_search_result_opens_on_the_result(site, visit, query, anchor):
    page = visit(site / "search.html", maths=anchor == "term-sharpness")
    page.locator(".bd-search-container input[name=q]").press_sequentially(f"{query}\n")
    page.locator("#search-results a").first.click()
    page.wait_for_function(AT_THE_TOP, arg=anchor)


def test_every_named_result_and_term_is_the_first_hit(site, visit):
    page = visit(site / "search.html")
    listed = (ROOT / "book/appendix/results.md").read_text("utf-8")
    results = dict(re.findall(r"^\| \[(.*?)\]\(.*?#(?:cell-id=)?(.*?)\)", listed, re.M))
    assert len(results) > 30
    wanted = results | WANTED
    hits = page.evaluate(HITS, list(wanted))
    assert {q: found[0][1] for q, found in zip(wanted, hits, strict=True)} == wanted


def test_a_figures_title_and_a_chapters_number_lead_there(site, visit):
    page = visit(site / "search.html")
    for number, name in enumerate(CHAPTER_PAGES):
        stem, titles = name[:-5], [f["spec"]["title"] for f in stored_figures(site / name)]
        chapter, *figures = page.evaluate(HITS, [f"chapter {number}", *titles])
        assert chapter[0] == [stem, ""]
        for title, hits in zip(titles, figures, strict=True):
            # Only a namesake, such as the figure's own section, may come before it.
            before = hits[: hits.index([stem, f"figure-{make_id(title)}"])]
            assert all(anchor.endswith(make_id(title)) for _, anchor in before), title


def test_accents_make_no_difference(site, visit):
    page = visit(site / "search.html")
    for names in (["Montufar", "Montúfar"], ["pudlak", "PUDLÁK"], ["Turan", "Tura\u0301n"]):
        plain, accented = page.evaluate(HITS, names)
        assert ["book/appendix/references", ""] in plain
        assert plain == accented
    assert page.evaluate(HITS, ["constructor Pudlak"]) == [[]]


@pytest.mark.parametrize(
    ("query", "word"), [("Salakhutdinov", "Salakhutdinov"), ("seigal montufar", "Seigal")]
)
def test_a_hit_opens_at_its_word_which_is_marked_in_the_dark_too(site, visit, query, word):
    page = visit(site / "search.html", maths=word == "Seigal", color_scheme="dark")
    page.locator(".bd-search-container input[name=q]").press_sequentially(f"{query}\n")
    page.locator("#search-results a").first.click()
    mark = page.locator("article .highlighted", has_text=word).first
    mark.wait_for()
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    expect(mark).to_be_in_viewport()
    expect(mark).to_have_css("color", "rgb(26, 26, 26)")
    expect(mark).to_have_css("background-color", "rgb(255, 224, 102)")
    page.keyboard.press("Escape")
    expect(page.locator(".highlighted")).to_have_count(0)


def test_a_hit_in_a_folded_box_opens_it(site, visit):
    page = visit(f"{(site / CHAPTER_PAGES[10]).as_uri()}?found=summits")
    expect(page.locator(".proof .highlighted").first).to_be_in_viewport()


@pytest.mark.parametrize("hit", ["?found=sets+scale+goes+without", "?found=solution#solution-4-6"])
def test_a_hit_in_a_solution_leads_to_its_box_and_leaves_it_folded(site, visit, hit):
    page = visit((site / CHAPTER_PAGES[4]).as_uri() + hit)
    box = page.locator(".admonition.solution", has_text="Solution 4.6").first
    expect(box).to_be_in_viewport()
    expect(box).to_contain_class("toggle-hidden")


def test_a_link_in_the_text_opens_on_the_result(site, visit):
    page = visit(site / CHAPTER_PAGES[7], maths=True)
    page.locator("article").get_by_role("link", name="Proposition 3.1").first.click()
    page.wait_for_function(AT_THE_TOP, arg="proposition-3-1")


def test_on_a_phone_the_contents_close_and_controls_stay_below_the_header(site, visit):
    page = visit(site / CHAPTER_PAGES[4], width=375, maths=True)
    page.locator(".rbm-readouts").evaluate("node => node.scrollIntoView({ block: 'center' })")
    header, controls = (
        page.locator(s).bounding_box() for s in (".bd-header-article", ".rbm-controls")
    )
    assert controls["y"] == pytest.approx(header["y"] + header["height"], abs=1)
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="The leak bound").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.wait_for_function(AT_THE_TOP, arg="the-leak-bound")


def test_from_disk_a_notebook_is_saved_and_not_shown(site, visit):
    page = visit(site / CHAPTER_PAGES[2], maths=True)
    page.get_by_label("Download this page").click()
    with page.expect_download() as download:
        page.locator(".btn-download-source-button").click()
    assert download.value.suggested_filename == CHAPTERS[2].name
    assert nbformat.read(download.value.path(), 4) == nbformat.read(CHAPTERS[2], 4)


def test_the_introduction_gives_the_wheel(site, visit):
    page = visit(site / CHAPTER_PAGES[0])
    with page.expect_download() as download:
        page.locator("article a[href$='.whl']").click()
    assert download.value.suggested_filename == next(site.glob("_static/*.whl")).name


def test_from_disk_mathjaxs_speech_cannot_spoil_later_pages(site, visit):
    page = visit(site / CHAPTER_PAGES[1], maths=True)
    assert page.evaluate(
        "MathJax.startup.document.menu.menu.findID('Accessibility', 'Activate').disabled"
    )
    page.evaluate("""localStorage.setItem("MathJax-Menu-Settings", '{"explorer": true}')""")
    page.reload()
    expect(page.locator("mjx-container").first).to_be_visible()


def test_a_folded_proof_opens_for_a_link_to_its_theorem_and_for_print(site, visit):
    page = visit(f"{(site / CHAPTER_PAGES[8]).as_uri()}#parallel-paths")
    expect(page.get_by_text("3. No collisions.")).to_be_visible()
    other = page.get_by_text("1. Scores are polynomials.")
    expect(other).to_be_hidden()
    page.emulate_media(media="print")
    expect(other).to_be_visible()
