"""What the build leaves in the site, read without a browser."""

import json
import zipfile

import nbformat
import pytest

import rbmlib
from tests.browser.site import CHAPTER_PAGES
from tests.browser.stored import stored_figures
from tests.project import CHAPTERS, ROOT


def test_every_link_of_the_first_release_still_has_its_stop(site):
    now = {
        figure["spec"]["name"]: {
            c["name"]: c["options"] for c in figure["spec"].get("controls", ())
        }
        for name in CHAPTER_PAGES
        for figure in stored_figures(site / name)
    }
    released = json.loads((ROOT / "tests/fixtures/figure-stops-1.0.json").read_text("utf-8"))
    for name, controls in released.items():
        assert all(set(stops) <= set(now[name][control]) for control, stops in controls.items())


def test_github_pages_would_serve_the_folders_that_begin_with_an_underscore(site):
    assert (site / ".nojekyll").is_file()


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_download_is_the_stored_notebook_with_its_stills(site, path):
    assert (site / "_sources/book" / path.name).read_bytes() == path.read_bytes()


def test_the_site_has_a_wheel_with_the_view_and_the_types(site):
    shipped = zipfile.ZipFile(
        site / f"_static/rbmlib-{rbmlib.__version__}-py3-none-any.whl"
    ).namelist()
    needed = [p for p in ROOT.glob("rbmlib/**/*") if p.suffix in (".py", ".js", ".css", ".typed")]
    assert {path.relative_to(ROOT).as_posix() for path in needed} <= set(shipped)


def test_no_file_of_the_library_holds_a_solution():
    library = "\n".join(path.read_text("utf-8") for path in ROOT.glob("rbmlib/exercises/*.py"))
    for path in CHAPTERS:
        for cell in nbformat.read(path, 4).cells:
            if "assert passes(" in cell.source:
                lines = [
                    line.strip() for line in cell.source.splitlines() if line.startswith("    ")
                ]
                assert not [line for line in lines if len(line) > 36 and line in library]
