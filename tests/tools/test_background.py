"""What goes wrong while the pages are being read is not lost."""

import io

import pytest
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace

from tools import page_python
from tools.fetch import UnavailableError


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Give a function that builds one page, on a machine that cannot make the page's Python."""

    def fail(folder):
        raise UnavailableError("Node.js failed")

    def run():
        config, log = {"extensions": ["tools.page_python"]}, io.StringIO()
        with docutils_namespace():
            Sphinx(tmp_path, None, out, out / "trees", "html", config, log, log).build()
        return (out / "index.html").read_text("utf-8")

    out = tmp_path / "out"
    (tmp_path / "index.rst").write_text("Title\n=====\n")
    monkeypatch.setattr(page_python, "write_bundle", fail)
    return run


def test_the_book_is_built_without_run_buttons_and_says_why(build, monkeypatch, capsys):
    monkeypatch.delenv("REQUIRE_BROWSER", raising=False)
    assert "runner.js" not in build()
    assert "no Run buttons, because Node.js failed." in capsys.readouterr().out


def test_where_they_are_required_the_build_stops(build, monkeypatch):
    monkeypatch.setenv("REQUIRE_BROWSER", "1")
    with pytest.raises(ExtensionError, match=r"Node\.js failed"):
        build()
