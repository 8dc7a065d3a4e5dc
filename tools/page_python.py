"""A Sphinx extension that lets a reader edit and run the chapters' cells in the page."""

import json
import os
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from .background import while_reading
from .checks import checks_in
from .fetch import UnavailableError
from .runner.bundle import write_bundle
from .runner.in_page.cells import Cell
from .runner.in_page.supply import inputs_from_the_top


def write_runner(app: Sphinx) -> None:
    try:
        write_bundle(Path(app.outdir, "_static", "python"))
    except UnavailableError as fault:
        if os.environ.get("REQUIRE_BROWSER"):
            raise
        print(f"The book will have no Run buttons, because {fault}.", flush=True)
        return
    app.add_js_file("python/runner.js", loading_method="defer")
    app.add_css_file("python/runner.css")


def note_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    is_notebook = str(app.env.doc2path(docname)).endswith(".ipynb")
    app.env.temp_data["notebook"] = source[0] if is_notebook else None


def embed_notebook(app: Sphinx, doctree: Any) -> None:
    """Give each cell its id, and the page the notebook, for hidden code and Download my work."""
    if not (text := app.env.temp_data.get("notebook")):
        return
    notebook = json.loads(text)
    ids = [cell.get("id") for cell in notebook["cells"]]
    if None in ids or len(set(ids)) < len(ids):
        raise ExtensionError(
            f"In {app.env.docname}, each cell needs an id of its own, since readers' edits are "
            "kept by it. Save the notebook in JupyterLab."
        )
    for box in doctree.findall(nodes.container):
        if box.get("nb_element") == "cell_code":
            box["ids"].append(f"cell-{ids[box['cell_index']]}")
            if any("cell_input" in part["classes"] for part in box.findall(nodes.container)):
                box["classes"].append("rbm-code")
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    about = {"name": Path(app.env.docname).name, "notebook": notebook}
    about["inputs"] = inputs_from_the_top(_cells(notebook))  # to tell what an edit outdates
    if "rbm-passed" in text:
        about["exercises"] = _exercises(Path(app.env.doc2path(app.env.docname)).parent)
    data = json.dumps(about, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    script = f'<script type="application/json" id="rbm-chapter">{data}</script>'
    doctree.append(nodes.raw("", script, format="html"))


def _cells(notebook: dict[str, Any]) -> list[Cell]:
    return [
        Cell(cell["id"], code, code, "solution" in cell["metadata"].get("tags", ()))
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
        for code in ["".join(cell["source"])]
    ]


def _exercises(folder: Path) -> list[tuple[str, str]]:
    """The number and the address of each exercise that has a check."""
    return [
        (number, f"{path.stem}.html#exercise-{number.replace('.', '-')}")
        for path in sorted(folder.glob("*.ipynb"))
        for cell in json.loads(path.read_text("utf-8"))["cells"]
        if "starter" in cell["metadata"].get("tags", ())
        for number, _ in checks_in("".join(cell["source"]))
    ]


def setup(app: Sphinx) -> dict[str, Any]:
    while_reading(app, write_runner)
    app.connect("source-read", note_notebook, priority=900)  # once any solutions are gone
    app.connect("doctree-read", embed_notebook)
    return {"parallel_read_safe": True}
