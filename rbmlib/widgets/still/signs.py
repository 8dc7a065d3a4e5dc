"""A matrix of signs, with a staircase of its cells standing out."""

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch, Rectangle

from .pane import Encoded, Pane
from .style import ACCENT, BARS, MODEL, MUTED, SMALL, square_key, tint

_SIDE = 256
_CELLS = {
    "+1, inside": MODEL,
    "−1, inside": tint(ACCENT, 0.55),
    "+1, outside": tint(MODEL, 0.2),
    "−1, outside": tint(ACCENT, 0.11),
}


def signs(pane: Pane, panel: Encoded) -> None:
    size = len(panel["rows"])
    minus = np.array([list(row) for row in panel["rows"]]) == "-"
    outside = np.arange(size) >= np.array(panel["inside"])[:, None]
    side = min(pane.stretch(_SIDE, 32), pane.width - 20)
    ax = pane.axes((pane.width - side + 20) / 2, 26, side, side)
    colours = ListedColormap(list(_CELLS.values()))
    ax.pcolormesh(minus + 2 * outside, cmap=colours, vmin=0, vmax=3)
    for first, rows, columns in panel["boxes"]:
        ax.add_patch(Rectangle((0, first), columns, rows, clip_on=False, **BARS["target"]))
    ax.set(xlim=(0, size), ylim=(size, 0), xticks=[], yticks=[], frame_on=False)
    ax.xaxis.set_label_position("top")
    ax.set_ylabel(panel["axes"][0], size=SMALL, color=MUTED)
    ax.set_xlabel(panel["axes"][1], size=SMALL, color=MUTED)
    pane.height = 32 + side
    pane.key = [square_key(name, colour) for name, colour in _CELLS.items()]
    pane.key.append(Patch(label="a band's rectangle", **BARS["target"]))
