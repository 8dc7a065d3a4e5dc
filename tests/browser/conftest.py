import os
import re
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser import installed
from tests.browser.site import CHAPTER_PAGES, build
from tests.project import ROOT

_TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"


def pytest_collection_modifyitems(items):
    """While one worker builds the book, give the other the tests that do not need it.

    The longest of the rest come next, so that the two workers finish together.
    xdist keeps this order only under ``--no-loadscope-reorder``, which ``make test`` passes.
    """
    needy = {item.path for item in items if "site" in getattr(item, "fixturenames", ())}
    places = {"test_pages": 0, "test_figures": 2, "test_every_cell": 2}
    items.sort(key=lambda item: places.get(item.path.stem, 3) if item.path in needy else 1)


@pytest.fixture(scope="session")
def browser():
    path = installed.require("chromium-headless-shell")
    # A test's Python lives for seconds, too few to repay the optimising of its WebAssembly.
    options = ["--disable-quic", "--js-flags=--liftoff-only"]
    options += ["--disable-gpu", "--disable-software-rasterizer"]  # or a GPU would be emulated
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=options)


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The whole book, built once for all the workers, unless BOOK names a finished build."""
    if built := os.environ.get("BOOK"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    common = own if worker_id == "master" else own.parent
    with FileLock(common / "site.lock"):
        if not (common / "site").exists():
            build(ROOT, common / "draft", "-W", "-n", "--keep-going")
            (common / "draft").rename(common / "site")
    return common / "site/_build/html"


@pytest.fixture(scope="session")
def chapters(site):
    """The chapters' pages, in a book that can run them."""
    if not (site / "_static/python").is_dir():  # which fails the build under REQUIRE_BROWSER
        pytest.skip("the book was built without npm or a network")
    expect.set_options(timeout=90_000)
    return [site / name for name in CHAPTER_PAGES]


@pytest.fixture
def visit(browser):
    """Open a page with every other address blocked. A stray request or an error fails the test.

    It has storage of its own, unless it is a tab ``beside`` another page. ``before`` is a script
    that runs ahead of the page's own.
    """
    yield from _visiting(browser)


@pytest.fixture(scope="module")
def visit_once(browser):
    """The same, for a page that a file's tests share, since starting Python takes seconds."""
    yield from _visiting(browser)


def _visiting(browser):
    contexts, faults = [], []

    def open_page(address, width=1280, maths=False, expected=(), beside=None, before="", **options):
        url = address if isinstance(address, str) else address.as_uri()
        home = "file://" if url.startswith("file:") else "/".join(url.split("/")[:3]) + "/"
        options = {
            "reduced_motion": "reduce",
            "viewport": {"width": width, "height": 800},
        } | options
        if not beside:
            contexts.append(browser.new_context(**options))
        page = (beside.context if beside else contexts[-1]).new_page()
        if before:
            page.add_init_script(before)

        def block(route):
            faults.append(f"request to {route.request.url}")
            route.abort()

        def log(message):
            if message.type == "error" and not message.text.startswith(tuple(expected)):
                faults.append(message.text)

        page.route(re.compile(f"^(?!{re.escape(home)}|blob:|data:)"), block)
        if not maths:  # formulas and icons are most of the time that a page takes to load
            page.route("**/{tex-chtml,fontawesome}.js*", lambda route: route.fulfill(body=""))
        page.on("console", log)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        page.evaluate(_TYPESET)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
