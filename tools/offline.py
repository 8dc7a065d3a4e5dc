"""A Sphinx extension that lets the site work from disk, with no network."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

# The package holds every MathJax bundle, 24 MB in all. These serve the pages and MathJax's menu.
_MATHJAX = ("tex-chtml.js", "input", "output", "a11y", "sre")
# Other builds of what tex-chtml.js holds, and an input language that no page uses.
_UNUSED = ("input/tex*.js", "input/asciimath.js", "output/chtml.js")


def copy_mathjax(app: Sphinx) -> None:
    package = distribution("sphinx-mathjax-offline")
    source = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    copy = Path(app.outdir, "_static", "mathjax")
    shutil.copytree(
        source,
        copy,
        ignore=lambda folder, names: set(names) - set(_MATHJAX) if Path(folder) == source else (),
        dirs_exist_ok=True,
    )
    for pattern in _UNUSED:
        for path in copy.glob(pattern):
            path.unlink()


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """Jupyter Book always loads Thebe, which needs a server and throws when included twice."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        ]


def drop_unused(app: Sphinx, _: object) -> None:
    """The theme's source maps, and its fonts' copies for old browsers, take 4 MB of the folder."""
    static = Path(app.outdir, "_static")
    for path in [*static.rglob("*.map"), *static.glob("vendor/fontawesome/webfonts/*.ttf")]:
        path.unlink()


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", copy_mathjax)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("build-finished", drop_unused)
    return {"parallel_read_safe": True}
