"""Every page, for every reader."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup

from tests.browser.site import CHAPTER_PAGES, PAGES, live_figures, picture
from tests.browser.test_phone import SIDEWAYS

UNFOLD = """() => {
  document.querySelectorAll(".toggle-hidden > .admonition-title").forEach(title => title.click());
  document.querySelectorAll("article details").forEach(details => details.open = true);
  dispatchEvent(new Event("resize"));
}"""
PROSE = """article => {
  const copy = article.cloneNode(true);
  const others = "pre, code, script, style, mjx-container, .sig";
  copy.querySelectorAll(others).forEach(node => node.remove());
  return copy.textContent;
}"""
# Labels that are too small, or that stick out of their figure.
BAD_LABELS = """labels => labels.filter(label => {
  if (!label.textContent) return false;
  const matrix = label.getScreenCTM(), box = label.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(matrix.a, matrix.b);
  const frame = label.closest(".rbm-figure").getBoundingClientRect();
  return size < 10 || box.left < frame.left || box.right > frame.right;
}).map(label => label.textContent)"""
# What reaches past the screen's edge without a scrolling box of its own.
SPILLS = """article => [...article.querySelectorAll("*")].filter(node => {
  if (node.getBoundingClientRect().right <= innerWidth + 1) return false;
  if (node.closest("mjx-assistive-mml, .rbm-window")) return false;
  for (let box = node.parentElement; box !== article; box = box.parentElement)
    if (getComputedStyle(box).overflowX === "auto") return false;
  return true;
}).map(node => node.outerHTML.slice(0, 90))"""
SETTLED = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
SWIPED = """boxes => boxes.filter(box =>
  box.querySelector("mjx-math").getBoundingClientRect().width > box.clientWidth + 1
).map(box => box.textContent)"""
HEADING_SIZES = """article => ["h2", "h3", "h4"].map(level => article.querySelector(level))
  .filter(Boolean).map(heading => parseFloat(getComputedStyle(heading).fontSize))"""
CUT = """formulas => formulas.filter(formula => {
  const room = formula.closest("p, li, td, th").getBoundingClientRect();
  return formula.querySelector("mjx-math").getBoundingClientRect().right > room.right + 1;
}).map(formula => formula.textContent)"""
CLIPPED = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth + 1).map(n => n.textContent)"
# Formulas whose comma or full stop has dropped to the next line.
STRANDED = """formulas => formulas.filter(formula => {
  const next = formula.nextSibling, mark = new Range();
  if (!/^[.,;:?]/.test(next?.nodeValue)) return false;
  mark.setStart(next, 0);
  mark.setEnd(next, 1);
  const glyphs = formula.querySelector("mjx-math");
  return mark.getBoundingClientRect().left < glyphs.getBoundingClientRect().left;
}).map(formula => formula.nextSibling.nodeValue)"""

# Axe takes seconds over thousands of glyphs, tokens of code and cells. Leave one of each kind.
ONE_OF_EACH = """() => {
  document.querySelectorAll("mjx-container").forEach(math => math.replaceWith(math.textContent));
  const seen = new Set();
  const many = "article pre span, .rbm-table tbody tr, .rbm-panel text";
  for (const node of document.querySelectorAll(many)) {
    const kind = [node.tagName, node.classList, node.closest(".admonition")?.className].join();
    if (!seen.has(kind)) seen.add(kind);
    else if (node.tagName !== "SPAN") node.remove();
    else node.replaceWith(node.textContent);
  }
  document.querySelector("article").normalize();
}"""
# The theme gives scrolling boxes a tab stop, a moment after the page last changed.
TAB_STOPS = """() => [...document.querySelectorAll("article pre, .pst-scrollable-table-container")]
  .every(box => box.scrollWidth <= box.clientWidth || box.tabIndex === 0)"""
# Contrast is most of axe's time. Text that looks alike, on like backgrounds, is measured once.
ONE_OF_EACH_LOOK = """() => {
  const grounds = new Map(), seen = new Set();
  for (const node of document.querySelectorAll("article.bd-article *")) {
    const style = getComputedStyle(node), parent = node.parentElement;
    const ground = [grounds.get(parent), style.background, style.opacity].join();
    const clear = style.background.startsWith("rgba(0, 0, 0, 0) none") && style.opacity === "1";
    grounds.set(node, clear ? grounds.get(parent) : ground);
    const words = [...node.childNodes].some(child => child.nodeValue?.trim()) || "value" in node;
    const look = [
      node.tagName, grounds.get(node), style.color, style.fill, style.font, style.textDecoration,
      getComputedStyle(parent).color, parent.tagName, node.checkVisibility(), words,
    ].join();
    node.toggleAttribute("data-sample", words && !seen.has(look));
    seen.add(look);
  }
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def colour_faults(page):
    page.evaluate(ONE_OF_EACH_LOOK)
    return serious_faults(page, "[data-sample]", runOnly=COLOUR_RULES)


def serious_faults(page, where, **options):
    # Without preload axe does not fetch style sheets, which a page on disk may not do.
    options |= {"resultTypes": ["violations"], "preload": False}
    run = "([where, options]) => axe.run(where, options).then(found => found.violations)"
    found = page.evaluate(run, [where, options])
    return [
        (fault["id"], node["html"][:120])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_serves_every_reader(site, visit, name):
    """One visit for all of these, since typesetting a page takes seconds."""
    page = visit(site / name, maths=True, color_scheme="dark")
    if name in CHAPTER_PAGES:
        assert_prints(page)
    page.evaluate(UNFOLD)
    assert_typeset(page)
    assert_fits_a_phone_in_the_dark(page)
    assert page.evaluate(SIDEWAYS) == []

    page.evaluate(ONE_OF_EACH)
    page.wait_for_function(TAB_STOPS)
    page.evaluate(Axe().axe_script)
    others = {rule: {"enabled": False} for rule in COLOUR_RULES}
    assert not serious_faults(page, "article.bd-article", rules=others)
    assert not colour_faults(page)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.wait_for_function("document.documentElement.dataset.theme == 'light'")
    assert not colour_faults(page)


def test_one_faint_paragraph_among_many_is_found(site, visit):
    page = visit(site / CHAPTER_PAGES[4], color_scheme="light")
    page.evaluate(Axe().axe_script)
    page.locator("article section > p").nth(9).evaluate("p => p.style.color = '#aaa'")
    page.locator("article section > p").nth(12).evaluate("p => p.style.background = '#555'")
    faults = [html for _, html in colour_faults(page)]
    assert all(any(shade in html for html in faults) for shade in ("170, 170", "85, 85"))


def assert_typeset(page):
    assert not re.search(r"\\[a-zA-Z(\[]|\$|:::|\*\*", page.locator("article").evaluate(PROSE))
    sizes = page.locator("article").evaluate(HEADING_SIZES)
    assert sizes == sorted(set(sizes), reverse=True)
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0
    assert not page.locator("article .highlight pre").evaluate_all(CLIPPED)


def assert_fits_a_phone_in_the_dark(page):
    for width in (360, 320, 375):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate(SETTLED)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert not page.locator("span.math").evaluate_all(CUT)
        assert not page.locator("div.math").evaluate_all(SWIPED)
    assert not page.locator("article").evaluate(SPILLS)
    assert not page.locator(".rbm-figure text").evaluate_all(BAD_LABELS)
    assert not page.locator(".rbm-figure button").evaluate_all(CLIPPED)
    assert not page.locator("span.math").evaluate_all(STRANDED)
    reds = "labels => labels.map(label => +getComputedStyle(label).fill.match(/\\d+/)[0])"
    assert all(red > 150 for red in page.locator(".rbm-heading").evaluate_all(reds))


def assert_prints(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.dataset.theme") == "light"
    for figure in live_figures(page):
        assert figure.locator(".rbm-panel").first.is_visible()
        assert not figure.locator(".rbm-tools").is_visible()
        assert figure.evaluate("f => getComputedStyle(f).backgroundColor") == "rgb(255, 255, 255)"
    assert page.locator("mjx-container").first.is_visible()
    page.evaluate("document.getElementById('pst-back-to-top').style.display = 'block'")
    assert not page.locator(":is(.bd-sidebar-primary, #pst-back-to-top, .solution):visible").count()
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.wait_for_function("document.documentElement.dataset.theme == 'dark'")


def test_no_line_of_code_wraps_on_a4(site, visit):
    page = visit(site / CHAPTER_PAGES[10], width=718)  # 210 mm, less margins of 10 mm
    page.emulate_media(media="print")
    page.add_style_tag(content="pre { white-space: pre !important; overflow: auto !important }")
    assert not page.locator("article .cell pre").evaluate_all(CLIPPED)


def test_solutions_are_folded_with_their_code(site, visit):
    page = visit(site / CHAPTER_PAGES[4])
    assert page.locator(".tag_solution").count() == page.locator(".solution .tag_solution").count()
    solution = page.locator(".admonition.solution").first
    folded = solution.bounding_box()["height"]
    solution.locator("button.toggle-button").press("Enter")
    solution.locator(".cell_input").wait_for()
    assert folded < 60 < solution.bounding_box()["height"]


def test_the_site_and_its_figure_data_are_small(site):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) <= 40e6
    for name in CHAPTER_PAGES:
        html = (site / name).read_bytes()
        stored = re.findall(rb'<script type="application/[^"]*json">.*?</script>', html, re.DOTALL)
        assert 0 < sum(map(len, stored)) <= 1.5e6
        assert b"Training by" not in html


def test_every_numbered_result_and_every_citation_is_a_link(site):
    mention = r"(?:Theorem|Lemma|Proposition|Exercise)s?\s+\d+\.\d+|[\w’]+,?\s+\(?(?:19|20)\d\d[);]"
    for name in PAGES:
        article = BeautifulSoup((site / name).read_text("utf-8"), "html.parser").article
        for other in article.select("a, pre, code, script, h1, h2, h3, .admonition-title, li[id]"):
            other.replace_with("|")
        assert not re.findall(mention, article.get_text()), name


def test_no_internal_link_is_broken(site):
    read = functools.cache(lambda path: BeautifulSoup(path.read_text("utf-8"), "html.parser"))
    ids = functools.cache(lambda path: {tag["id"] for tag in read(path).find_all(id=True)})
    for path in (site / name for name in [*PAGES, "search.html", "genindex.html"]):
        for tag in read(path).select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme:
                continue
            goal = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert goal.is_file(), (path.name, link)
            assert not link.fragment or link.fragment in ids(goal), (path.name, link)


@pytest.fixture
def hosted(site):
    """The site on a loopback server, two folders down."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.parent.name}/{site.name}"
        server.shutdown()


def test_figures_and_search_work_from_disk_and_under_a_sub_path(site, hosted, visit):
    for home in (site.as_uri(), hosted):
        page = visit(f"{home}/search.html?q=staircase")
        page.locator("#search-results a[href*='04-universal']").first.click()
        figure = page.locator(".rbm-figure")
        before = picture(figure)
        figure.get_by_role("button", name="Decrease units").click()
        assert picture(figure) != before
        page.goto(f"{home}/index.html")
        page.get_by_role("figure", name="Match the target").wait_for()
