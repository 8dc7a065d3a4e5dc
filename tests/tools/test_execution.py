"""The build reuses a chapter's result only while nothing that it came from has changed."""

import io
import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace

import rbmlib

pytestmark = pytest.mark.slow

CODE = """
import importlib.metadata, pathlib, tempfile, helper
importlib.metadata.version("numpy")  # which lists every folder on the path
with tempfile.TemporaryDirectory() as folder:
    (saved := pathlib.Path(folder, "saved")).write_text("x")
    saved.read_text()
print("got", *(p.read_text() for p in sorted(pathlib.Path("../data").glob("*"))), helper.n)
"""


@pytest.fixture
def build(tmp_path, monkeypatch, capsys):
    """Give a function that builds a book of one chapter, and says whether that was executed."""
    for folder in ("book", "data", "library"):
        (tmp_path / folder).mkdir()
    monkeypatch.setattr(rbmlib, "__file__", str(tmp_path / "library/__init__.py"))
    for name in ("PYTHONPATH", "OPENBLAS_NUM_THREADS"):  # restored afterwards
        monkeypatch.setenv(name, os.environ.get(name, ""))
    book, out = tmp_path / "book", tmp_path / "out"
    extensions = ["myst_nb", "tools.kernels", "tools.execution"]
    config = {
        "extensions": extensions,
        "nb_execution_mode": "cache",
        "exclude_patterns": ["_build"],
    }

    def run(prose, code):
        notebook = new_notebook(cells=[new_markdown_cell(f"# {prose}"), new_code_cell(code)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        if not (path := book / "index.ipynb").exists() or (prose, code) != run.last:
            nbformat.write(notebook, path)
        run.last = prose, code
        with docutils_namespace():
            log = io.StringIO()
            Sphinx(book, None, out, out / "trees", "pseudoxml", config, log, log).build()
        assert "Using cached notebook" in log.getvalue()
        return "Executed" in capsys.readouterr().out, (out / "index.pseudoxml").read_text("utf-8")

    return run


def test_a_chapter_is_executed_again_just_when_its_result_could_differ(build, tmp_path):
    (tmp_path / "data/a").write_text("tea")
    (tmp_path / "book/helper.py").write_text("n = 1")
    assert "got tea 1" in build("Old", CODE)[1]

    (tmp_path / "library/view.js").write_text("// No kernel runs this.")
    (tmp_path / "book/marks.csv").write_text("No chapter reads this.")
    (tmp_path / "book/.ipynb_checkpoints").mkdir()  # JupyterLab's, once a sentence is saved
    executed, page = build("New", CODE)
    assert not executed
    assert "New" in page
    assert "got tea 1" in page

    for name, text, printed in [
        ("data/a", "jam", "got jam 1"),
        ("library/digits.npz", "", "got jam 1"),
        ("book/helper.py", "n = 22", "got jam 22"),
        ("data/b", "toast", "got jam toast 22"),
    ]:
        (tmp_path / name).write_text(text)
        executed, page = build("New", CODE)
        assert executed, name
        assert printed in page


def test_a_cell_that_raises_stops_the_build_and_is_shown(build):
    with pytest.raises(ExtensionError, match=r"(?s)index.ipynb did not run.*1 / 0"):
        build("Title", "1 / 0")
