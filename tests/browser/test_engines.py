"""Firefox and WebKit. All the other browser tests use Chromium."""

import json
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.browser.firefox import firefox
from tests.browser.webkit import webkit

MOVE = """() => [...document.querySelectorAll(".rbm-mount")].map(mount => {
  const picture = () => mount.querySelector(".rbm-panels").innerHTML;
  const [before, slider] = [picture(), mount.querySelector("input[type=range]")];
  const button = mount.querySelector(".rbm-choices [aria-pressed=false]");
  if (!slider && !button) return before.includes("<path");
  if (slider) {
    slider.value = slider.value === slider.min ? slider.max : slider.min;
    slider.dispatchEvent(new Event("input"));
  } else button.click();
  return picture() !== before && !picture().includes("NaN");
})"""
MIDDLE = """async () => {
  await MathJax.startup.promise;
  const found = [...document.querySelectorAll(%s)].find(one => one.textContent === %s);
  found.scrollIntoView({ block: "center", behavior: "instant" });
  await new Promise(resume => requestAnimationFrame(() => requestAnimationFrame(resume)));
  const { x, y, width, height } = found.getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.round);
}"""

# Leaving takes a page's frames with it. This takes them in the very instant, as no click could.
CUT_OFF_WHEN_DONE = """() => {
  const status = document.querySelector(".rbm-added .rbm-code-status");
  new MutationObserver(() => {
    if (status.textContent === "Done.") document.querySelector("iframe")?.remove();
  }).observe(status, { childList: true });
}"""


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def tab(request, chapters, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as started:
        yield started


def click(tab, selector, text):
    tab.click(*tab.evaluate(MIDDLE % (json.dumps(selector), json.dumps(text))))


def wait_for(tab, selector, part):
    script = f"() => document.querySelector({json.dumps(selector)})?.textContent"
    deadline = time.monotonic() + 90
    while (text := tab.evaluate(script)) is None or part not in text:
        assert time.monotonic() < deadline, text
        time.sleep(0.2)


def run_in_a_new_cell(tab, source):
    """Below the page's first figure."""
    click(tab, ".rbm-figure-bar button", "Add cell")
    wait_for(tab, ".rbm-added .cm-content", "")
    tab.type(source)
    click(tab, ".rbm-added button", "Run")


@contextmanager
def served(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_figures_move(tab, chapters):
    for number in (0, 4, 8, 9, 10, 11):  # which between them have every kind of panel
        tab.go(chapters[number].as_uri())
        assert set(tab.evaluate(MOVE)) == {True}, number


def test_a_cell_runs_from_disk_and_its_figure_is_live(tab, chapters):
    tab.go(chapters[0].as_uri())
    run_in_a_new_cell(tab, "open('a', 'w').write('a'); print(1/2, bench.rbm); bench")
    wait_for(tab, ".rbm-added .rbm-code-output", "0.5 <RBM: 3 visible, ")
    wait_for(tab, ".rbm-added .rbm-figure", "Match the target")
    wait_for(tab, ".rbm-added .rbm-code-status", "Done.")
    tab.go(chapters[0].as_uri())
    wait_for(tab, ".rbm-added .cm-content", "print(1/2, bench.rbm); bench")
    wait_for(tab, ".rbm-file-list", "a, 1 kB")


@pytest.mark.parametrize("tab", [webkit], ids=["webkit"], indirect=True)
def test_a_cell_runs_over_http(tab, site, chapters):
    with served(site) as address:
        tab.go(f"{address}/book/{chapters[0].name}")
        run_in_a_new_cell(tab, "print(1/4)")
        wait_for(tab, ".rbm-added .rbm-code-output", "0.25")


@pytest.mark.parametrize("tab", [firefox], ids=["firefox"], indirect=True)
def test_the_introduction_hears_of_a_pass_though_each_file_has_its_own_storage(tab, chapters):
    tab.go(chapters[1].as_uri())
    run_in_a_new_cell(tab, "print('Exercise 1.5: passed')")
    tab.evaluate(CUT_OFF_WHEN_DONE)
    wait_for(tab, ".rbm-added .rbm-code-status", "Done.")
    tab.go(chapters[0].as_uri())
    wait_for(tab, ".rbm-passed", "✓ 1.5")


@pytest.mark.parametrize("tab", [firefox], ids=["firefox"], indirect=True)
def test_a_pass_that_only_its_chapter_knows_of_is_told_at_the_next_visit(tab, chapters):
    tab.go(chapters[2].as_uri())
    tab.evaluate("() => localStorage.setItem('rbm-passed 2.5', 'true')")
    tab.go(chapters[2].as_uri())
    wait_for(tab, "body:not(:has(iframe))", "")
    tab.go(chapters[0].as_uri())
    wait_for(tab, ".rbm-passed", "✓ 2.5")
