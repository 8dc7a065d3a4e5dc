"""Building the book, and reading its figures."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.project import APPENDICES, CHAPTERS

CHAPTER_PAGES = [f"book/{path.stem}.html" for path in CHAPTERS]
PAGES = CHAPTER_PAGES + [f"book/appendix/{path.stem}.html" for path in APPENDICES]
BIN = Path(sys.executable).parent
# Kernels are started as "python", which must be this environment's. Progress bars are on, as
# they are for a reader, so the build has to keep them out of the pages by itself.
ENV = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "RBMLIB_PROGRESS": "1"}
# A figure writes its tables when their fold is opened.
_ROWS = """async (figure, index) => {
  const fold = [...figure.querySelectorAll("details")].at(-1);
  if (!fold.open) await new Promise(resume => {
    fold.addEventListener("toggle", resume, { once: true });
    fold.open = true;
  });
  const { rows } = figure.querySelectorAll("table")[index];
  return [...rows].map(row => [...row.cells].map(cell => cell.textContent));
}"""


def build(source, output, *options, **variables):
    command = [BIN / "jupyter-book", "build", source, "--path-output", output, "-q", *options]
    defaults = {"SOLUTIONS": "yes", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        command, env=ENV | defaults | variables, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "IPKernelApp" not in done.stderr
    return done.stdout


def live_figures(page):
    figures = page.locator(".rbm-figure").all()
    assert len(figures) == page.locator(".rbm-mount").count() > 0
    return figures


def picture(figure):
    return figure.locator(".rbm-panels").inner_html()


def number(text):
    """Read a number as the figures write it, such as −2.5×10⁻⁴."""
    text = re.sub(r"^(−?)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", r"\g<1>1×10", text).replace("×10", "e")
    return float(text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")).replace("∞", "inf"))


def table(figure, index=0):
    """The columns of one of a figure's tables of numbers, by heading."""
    rows = figure.evaluate(_ROWS, index)
    return {name: cells for name, *cells in zip(*rows, strict=True)}
