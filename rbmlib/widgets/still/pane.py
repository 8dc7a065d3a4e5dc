"""The room that one panel has on the page. Lengths are the view's pixels, 96 to the inch."""

from functools import lru_cache
from typing import Any, TypeAlias

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..wording import written
from .style import MUTED, NORMAL, SMALL

Encoded: TypeAlias = dict[str, Any]  # a panel, as the view receives it
INCH = 96
_FONT = ("DejaVu Sans",)


class Pane:
    """A panel's function adds its axes here, and sets its ``height`` and the ``key``'s entries.

    On a slide it has ``room``, a height to fill. On a sheet that is None.
    """

    def __init__(self, figure: Figure, width: float, room: float | None) -> None:
        self.figure, self.width, self.room, self.height = figure, width, room, 0.0
        self.key: list[Artist] = []
        self.boxes: dict[Axes, tuple[float, float, float, float]] = {}

    def stretch(self, natural: float, spare: float = 0) -> float:
        """A height that is ``natural`` on a sheet, and all of the room but ``spare`` on a slide."""
        return natural if self.room is None else self.room - spare

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        ax = self.figure.add_axes((0, 0, 1, 1))
        self.boxes[ax] = left, top, width, height
        return ax

    def canvas(self, height: float) -> Axes:
        """Bare axes over the whole pane, whose units are pixels from its top left."""
        self.height = height
        ax = self.axes(0, 0, self.width, height)
        ax.set(xlim=(0, self.width), ylim=(height, 0))
        ax.set_axis_off()
        return ax

    def colour_bar(self, shades: ScalarMappable, name: str, left: float) -> None:
        """Under all that the pane holds so far."""
        ax = self.axes(left + 14, self.height + 10, min(170, self.width - left - 90), 8)
        bar = self.figure.colorbar(shades, cax=ax, orientation="horizontal")
        low, high = shades.get_clim()
        ticks = [low, (low + high) / 2, high]
        bar.set_ticks(ticks, labels=[written(tick, 3) for tick in ticks])
        for spine in ax.spines.values():
            spine.set_visible(False)
        ax.text(1.05, 0.5, name, size=SMALL, color=MUTED, va="center", transform=ax.transAxes)
        for mesh in ax.collections:
            mesh.set(rasterized=False, edgecolor="face")  # so that a PDF is all vector
        self.height += 38


@lru_cache(4096)
def text_width(
    text: str, size: float = NORMAL, bold: bool = False, families: tuple[str, ...] = _FONT
) -> float:
    font = FontProperties(family=families, size=size, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] * INCH / 72


def wrap(
    text: str,
    room: float,
    size: float = NORMAL,
    bold: bool = False,
    families: tuple[str, ...] = _FONT,
) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size, bold, families) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def shortened(name: str, room: float, families: tuple[str, ...] = _FONT) -> str:
    """What cannot be wrapped loses its middle, since names often differ only at their ends."""
    shown, kept = name, min(len(name) // 2, 50)
    while text_width(shown, families=families) > room and kept:
        shown, kept = f"{name[:kept]}…{name[-kept:]}", kept - 1
    return shown
