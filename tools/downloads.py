"""A Sphinx extension for what a reader takes away: rbmlib's wheel, and each chapter's notebook."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sphinx.application import Sphinx

from . import ROOT
from .background import while_reading


def write_wheel(app: Sphinx) -> None:
    # From a copy, since setuptools leaves a folder behind, and would ship its stale files.
    with TemporaryDirectory() as copy:
        shutil.copytree(ROOT / "rbmlib", Path(copy, "rbmlib"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        options = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
        folder = str(Path(app.outdir, "_static"))
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", *options, "-w", folder, copy], check=True
        )


def write_notebook_scripts(app: Sphinx, _: object) -> None:
    """From disk a link cannot force a download, so book.js loads these and saves their text."""
    for path in Path(app.outdir, "_sources").rglob("*.ipynb"):
        script = f"saveNotebook({json.dumps(path.name)}, {json.dumps(path.read_text('utf-8'))});\n"
        path.with_suffix(".ipynb.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    while_reading(app, write_wheel)
    app.connect("build-finished", write_notebook_scripts, priority=900)  # once solutions are gone
    return {"parallel_read_safe": True}
