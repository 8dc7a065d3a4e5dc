"""What a sheet and a slide both do with a panel: draw it, head it, and put it in place."""

import math
from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from ..wording import written
from .bars import bars
from .curves import curves
from .flow import flow
from .grid import grid
from .images import images
from .network import network
from .pane import Encoded, Pane, shortened, text_width, wrap
from .rows import tallies, weights
from .signs import signs
from .solid import solid
from .style import HEADING, LINE, MUTED, NORMAL

_DRAW: dict[str, Callable[[Pane, Encoded], None]] = {
    "Bars": bars,
    "Curves": curves,
    "Flow": flow,
    "Grid": grid,
    "Images": images,
    "Network": network,
    "Signs": signs,
    "Solid": solid,
    "Tallies": tallies,
    "Weights": weights,
}


def pictures(scene: Sequence[Encoded]) -> list[Encoded]:
    return [panel for panel in scene if panel["kind"] != "Readouts"]


def readouts(scene: Sequence[Encoded]) -> list[tuple[str, str]]:
    pairs = [pair for panel in scene if panel["kind"] == "Readouts" for pair in panel["values"]]
    return [(name, written(value)) for name, value in pairs]


def drawn(figure: Figure, panel: Encoded, width: float, room: float | None = None) -> Pane:
    pane = Pane(figure, width, room)
    _DRAW[panel["kind"]](pane, panel)
    return pane


def head_height(pane: Pane, title: str) -> int:
    """The height of a pane's title and key."""
    return LINE * (len(_lines(pane, title)) + math.ceil(len(pane.key) / _key_columns(pane)))


def add_head(pane: Pane, title: str, head: float, zoom: float = 1) -> None:
    """Give the pane's first axes the title and the legend, starting ``head`` above the pane."""
    ax, (left, top, width, height) = next(iter(pane.boxes.items()))
    lines = _lines(pane, title)
    x, y = -left / width, 1 + (top + head - 2) / height
    look = {"size": zoom * HEADING, "weight": "bold", "va": "top", "ha": "left"}
    ax.set_title("\n".join(lines), look, x=x, y=y, pad=0)
    if pane.key:
        ax.legend(
            pane.key,
            [shortened(str(entry.get_label()), pane.width - 24) for entry in pane.key],
            loc="upper left",
            bbox_to_anchor=(x, y - LINE * len(lines) / height),
            ncols=_key_columns(pane),
            frameon=False,
            fontsize=zoom * NORMAL,
            labelcolor=MUTED,
            borderpad=0,
            borderaxespad=0,
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.1,
            labelspacing=0.4,
        )


def place(pane: Pane, left: float, top: float, page: tuple[float, float]) -> None:
    """Put the pane's top left corner there, on a page of this width and height."""
    width, height = page
    for ax, (x, y, w, h) in pane.boxes.items():
        ax.set_position(((left + x) / width, 1 - (top + y + h) / height, w / width, h / height))


def _lines(pane: Pane, title: str) -> list[str]:
    return wrap(title, pane.width, HEADING, bold=True) if title else []


def _key_columns(pane: Pane) -> int:
    """Enough for the fewest rows that fit. A legend fills its columns one after the other."""
    widths = [36 + text_width(str(entry.get_label())) for entry in pane.key]
    for rows in range(1, len(widths)):
        columns = math.ceil(len(widths) / rows)
        short, extra = divmod(len(widths), columns)
        starts = [i * short + min(i, extra) for i in range(columns + 1)]
        if sum(max(widths[starts[i] : starts[i + 1]]) for i in range(columns)) < pane.width + 10:
            return columns
    return 1
