"""How long Python in the built book keeps a reader waiting: ``python -m tests.benchmarks.page``."""

import re
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.benchmarks.measure import row, table
from tests.browser.installed import find
from tests.browser.reader import press, write
from tests.browser.site import CHAPTER_PAGES
from tests.project import ROOT

_TARGET = "target = Distribution.from_table(np.arange(16) % 5)"
# These are asked at every frame. Playwright's own waits look only twice a second.
_DONE = "document.querySelector('.rbm-code .rbm-code-status').textContent === 'Done.'"
_FOLLOWED = """document.querySelector(".rbm-result .rbm-figure") &&
  [...document.querySelectorAll(".rbm-figure-note")]
    .every(note => !note.textContent.includes("Python is drawing"))"""
# From the slider's event to the new picture, with its style and layout, at stops not seen before.
_SWEEP = """async figure => {
  const times = [], panels = figure.querySelector(".rbm-panels");
  for (const slider of figure.querySelectorAll("input[type=range]")) {
    for (let stop = Math.min(Number(slider.max), 20); stop > 0; stop--) {
      if (stop === Number(slider.value)) continue;
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      const drawn = new Promise(resolve => (window.rbmOnAnswer = resolve));
      slider.value = stop;
      slider.dispatchEvent(new Event("input"));
      if (figure.dataset.figure !== "workbench") await drawn;
      panels.getBoundingClientRect();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""
# Python's answer follows the new scene, which the view has drawn by then.
_LISTEN = """window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => "answer" in data && window.rbmOnAnswer?.());
  }
}"""


def python_in_the_page():
    site, path = ROOT / "_build/html", find("chromium-headless-shell")
    if not ((site / "_static/python").is_dir() and path):
        print("\nThe page's Python is not timed: that needs `make book`, and Chromium or Chrome.")
        return
    columns = ("First result (s)", "Figures follow (s)", "Median redraw (ms)", "Slowest (ms)")
    table("Python in the page, on a four-bit target", "Figure", *columns)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        for number in (0, 3, 4, 6):
            page = browser.new_page()
            page.add_init_script(_LISTEN)
            page.goto((site / CHAPTER_PAGES[number]).as_uri())
            page.evaluate("MathJax.startup.promise")
            _time_chapter(page)
            page.close()
    megabytes = sum(file.stat().st_size for file in site.rglob("*") if file.is_file()) / 1e6
    print(f"\nThe site holds {megabytes:.1f} MB.")


def _time_chapter(page):
    cell = page.locator(".rbm-code").first
    write(cell, re.sub(r"(?m)^target = .*$", _TARGET, cell.locator("pre").first.text_content()))
    start = perf_counter()
    press(cell, "Run")
    page.wait_for_function(_DONE, timeout=300_000)
    first = perf_counter() - start
    figures = page.locator(".rbm-result .rbm-figure")
    page.wait_for_function(_FOLLOWED, timeout=300_000)
    waits = f"{first:.1f}", f"{perf_counter() - start - first:.1f}"
    for figure in figures.all():
        figure.scroll_into_view_if_needed()
        times = figure.evaluate(_SWEEP)
        row(figure.get_attribute("aria-label"), *waits, f"{median(times):.0f}", f"{max(times):.0f}")


if __name__ == "__main__":
    python_in_the_page()
