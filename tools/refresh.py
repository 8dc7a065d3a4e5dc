"""Execute notebooks and store their text and stills: ``python -m tools.refresh FILE...``."""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from rbmlib.widgets.live import STILLS

from .kernels import encrypt_kernels


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop("rbm_workbench", None)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        if "solution" in cell.metadata.get("tags", ()):
            cell.metadata.jupyter = {"source_hidden": True}  # JupyterLab shows only its first line
        cell.metadata.pop("rbm_workbench", None)  # the author's machine is not the reader's
        cell.outputs = _stored(cell.outputs)
    nbformat.write(notebook, path)


def _stored(outputs: list[Any]) -> list[Any]:
    """Only text and pictures. A figure's still follows its widget, and here takes its place."""
    kept: list[Any] = []
    for output in outputs:
        if "data" not in output:
            kept.append(output)
            continue
        png, metadata = output.data.get("image/png"), output.metadata
        if text := output.data.get("text/plain"):
            output.data, output.metadata = {"text/plain": text}, {}
            kept.append(output)
        if png and kept and "data" in kept[-1]:
            kept[-1].data["image/png"], kept[-1].metadata = png, metadata
    return kept


if __name__ == "__main__":
    os.environ.update({"RBMLIB_PROGRESS": "0", STILLS: "1"})
    encrypt_kernels()
    for name in sys.argv[1:]:
        print(name, flush=True)
        refresh(Path(name))
