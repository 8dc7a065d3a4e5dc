"""What Explorer and Workbench share: one view, fed by the kernel or stored in a page."""

import base64
import html
import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from IPython.display import display

if TYPE_CHECKING:
    from .still import Still

# The book's build sets this in the kernels that it starts.
STATIC = "RBMLIB_STATIC_FIGURES"
# Set this to 0, and a figure in a notebook stores no still beside itself.
STILLS = "RBMLIB_STILLS"

_VIEW = Path(__file__).parent / "view"
_PARTS = (
    *("dom", "axes", "bars", "curves", "grid", "images", "network", "signs", "solid"),
    *("flow", "shades", "rows"),
    *("panels", "export", "controls", "links", "memory", "frame", "explorer"),
    *("bench-state", "bench-history", "bench-store", "bench-machines", "bench-shelf"),
    *("bench-panels", "bench-text", "workbench"),
)


def _read(*names: str) -> str:
    return "\n".join((_VIEW / name).read_text(encoding="utf-8") for name in names)


def _view_source() -> str:
    """The view's files share one scope, so joining them is all the bundling there is."""
    return _read(*(f"{part}.js" for part in _PARTS))


def page_script() -> str:
    """The view as a classic script: a page opened from disk may not load modules."""
    page = _read("bench-migration.js", "bench-export.js", "page.js")
    return f'(() => {{\n"use strict";\n{_view_source()}\n{page}\n}})();\n'


def stylesheet() -> str:
    return _read("colours.css", "figure.css")


class LiveFigure(anywidget.AnyWidget):
    """``spec`` describes the figure, and ``state`` is what the reader has done to it."""

    _esm = f"{_view_source()}\n{_read('jupyter.js')}"
    _css = stylesheet()
    spec = traitlets.Dict().tag(sync=True)
    state = traitlets.Any().tag(sync=True)

    def _page_data(self) -> dict[str, Any]:
        return {"spec": self.spec, "state": self.state}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not os.environ.get(STATIC):
            return super()._repr_mimebundle_(**kwargs)
        data = json.dumps(self._page_data(), separators=(",", ":"), ensure_ascii=False)
        data = data.replace("<", "\\u003c")  # so that no label can close the script element
        mount = (
            f'<div class="rbm-mount"><script type="application/json">{data}</script>'
            "<noscript>This figure needs JavaScript.</noscript></div>"
        )
        return {"text/html": mount, "text/plain": repr(self)}

    def _still(self) -> "Still":
        raise NotImplementedError

    def _fallback(self) -> tuple[dict[str, str], dict[str, Any]]:
        """What a saved notebook shows, having lost its widgets. A live figure's styles hide it."""
        advice = "For the live figure, run all the cells from the top."
        if os.environ.get(STILLS) == "0" or not find_spec("matplotlib"):
            return {"text/html": f'<p class="rbm-fallback">{advice}</p>'}, {}
        png, size = self._still()._repr_png_()
        data, title = base64.b64encode(png).decode(), html.escape(self.spec["title"])
        picture = f'<img src="data:image/png;base64,{data}" width="{size["width"]}" alt="{title}">'
        shown = f'<p class="rbm-fallback">{picture}<br>{advice}</p>'
        return {"text/html": shown, "image/png": data}, {"image/png": size}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        display(data, metadata=metadata, raw=True)  # Colab finds its widget manager in the metadata
        if not os.environ.get(STATIC):
            # An output of its own, since JupyterLab does not look past a widget that it has lost.
            self._show_still(update=False)

    def _show_still(self, *, update: bool) -> None:
        data, metadata = self._fallback()
        display(data, metadata=metadata, raw=True, display_id=self.model_id, update=update)

    def __repr__(self) -> str:
        return f"<Live figure: {self.spec['title']}>"
