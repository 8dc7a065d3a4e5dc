"""Bit strings, or rows of weights, as small pictures."""

import math

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize

from ..wording import subscript
from .pane import Encoded, Pane, text_width
from .style import MUTED, PALEST, SIGNED, SMALL

_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def images(pane: Pane, panel: Encoded) -> None:
    if not panel["patterns"]:
        pane.canvas(pane.stretch(12))
        return
    values = np.array([list(map(float, pattern)) for pattern in panel["patterns"]])
    width, signed = panel["width"], panel["signed"]
    shape, gap = values.shape[1] / width**2, 22 if signed else 8
    room = pane.stretch(math.inf, 38 * signed)  # the scale goes under the pictures

    def side(per_row: int) -> float:
        """The greatest width of a picture, with so many in a row."""
        tall = (room - 12) / math.ceil(len(values) / per_row) - gap
        return float(min(pane.width / per_row - 7, tall / shape))

    if pane.room is None:
        per_row = 6 if pane.width < 600 else 12
    else:
        per_row = max(range(1, len(values) + 1), key=side)
    wide = max(side(per_row), text_width(f"h{subscript(len(values))}", SMALL) if signed else 8)
    across, pixel, tall = wide + 7, wide / width, wide * shape
    per_row, down = min(per_row, int(pane.width / across + 1e-9)), tall + gap
    ax = pane.canvas(
        max(12 + down * math.ceil(len(values) / per_row), pane.stretch(0, 38 * signed))
    )

    row, column = np.divmod(np.arange(len(values)), per_row)
    corners = np.column_stack([column * across, 12 + row * down])
    within = np.column_stack(np.divmod(np.arange(values.shape[1]), width)[::-1])
    squares = corners[:, None, None] + pixel * (within[:, None] + _SQUARE)
    largest = np.abs(values).max(initial=PALEST)
    shades = ScalarMappable(Normalize(-largest, largest), SIGNED)
    colours = shades.to_rgba(values.ravel())
    ax.add_collection(PolyCollection(list(squares.reshape(-1, 4, 2)), color=colours, linewidth=0.2))
    if signed:
        for i, (x, y) in enumerate(corners):
            middle, name = x + width * pixel / 2, f"h{subscript(i + 1)}"
            ax.text(middle, y + tall + 13, name, size=SMALL, color=MUTED, ha="center")
        pane.colour_bar(shades, "weight", 0)
