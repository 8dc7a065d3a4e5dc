"""Each cell gives in the page's Python, where integers have 32 bits, what the notebook stores.

Training takes minutes there, so the cells that wait for it run only under `make every-cell`.
"""

import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.browser.reader import open_file
from tests.project import CHAPTERS
from tests.tools.training import cells_that_train

# In one go, since a round trip from the test for each cell would take longer than the cell.
RUN = """async ids => {
  const results = {};
  for (const id of ids) {
    const cell = document.getElementById(`cell-${id}`);
    const run = [...cell.querySelectorAll("button")].find(button => button.textContent === "Run");
    run?.click();
    while (run?.ariaDisabled === "true") await new Promise(resume => setTimeout(resume, 10));
    const text = selector => cell.querySelector(selector)?.textContent;
    results[id] = [text(".rbm-code-status"), text(".rbm-code-output")];
  }
  return results;
}"""


def with_figures_repeated(notebook, wanted):
    """As if the reader had copied each figure's hidden code into a cell of her own, below it."""
    cells = []
    for cell in notebook.cells:
        cells += (
            [cell, new_code_cell(cell.source, id=f"my-{cell.id}")] if cell in wanted else [cell]
        )
    return new_notebook(cells=cells)


@pytest.mark.parametrize("number", range(len(CHAPTERS)))
def test_every_cell_gives_what_the_book_shows_or_says_why_not(chapters, visit, number, tmp_path):
    notebook = nbformat.read(CHAPTERS[number], 4)
    training = cells_that_train(notebook)
    left_out = set() if os.environ.get("EVERY_CELL") else training
    cells = [c for c in notebook.cells if c.cell_type == "code" and c.id not in left_out]
    tags = {cell.id: " ".join(cell.metadata.get("tags", ())) for cell in cells}
    figures = [cell for cell in cells if "remove-input" in tags[cell.id]]
    page = visit(chapters[number])
    nbformat.write(with_figures_repeated(notebook, figures), path := tmp_path / "mine.ipynb")
    open_file(page, path)
    ids = [f"my-{cell.id}" if cell in figures else cell.id for cell in cells]
    results = page.evaluate(RUN, ids)
    for cell, id in zip(cells, ids, strict=True):
        status, output = results[id]
        if "needs-" in tags[cell.id]:
            assert "only in the notebook" in status
        elif cell in figures:
            books, mine = (page.locator(f"#cell-{one} .rbm-panels") for one in (cell.id, id))
            assert (status, mine.count()) == ("Done.", books.count())
            if cell.id not in training:  # whose weights follow the machine's rounding
                assert mine.all_text_contents() == books.all_text_contents()
        else:
            assert (status, output) == ("Done.", "".join(o.get("text", "") for o in cell.outputs))
