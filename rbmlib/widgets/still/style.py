"""The view's light colours, and the look of each kind of mark."""

import re
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..live import stylesheet

# The light theme comes first in the style sheet.
_COLOURS = dict(reversed(re.findall(r"--rbm-([\w-]+): (#\w+);", stylesheet())))
PAPER, INK, MUTED, RULE, WASH, MODEL, MODEL_TEXT, ACCENT, GHOST = (
    _COLOURS[name]
    for name in ("paper", "ink", "muted", "rule", "wash", "model", "model-text", "accent", "ghost")
)
TITLE, HEADING, NORMAL, SMALL = 12, 9.5, 9, 8  # sizes of text, in points
PALEST = 0.5  # the scale of weights runs at least this far, so that noise gets no colour
LINE = 17  # the height of a line of text, in pixels

SETTINGS = {
    "text.parse_math": False,  # a label is text, even with a $ in it
    "font.size": NORMAL,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.75,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
}


def tint(colour: str, strength: float, ground: str = PAPER) -> str:
    """The colour laid thinly on a ground. It is opaque, since some journals refuse transparency."""
    mixed = strength * np.array(to_rgb(colour)) + (1 - strength) * np.array(to_rgb(ground))
    return to_hex(tuple(mixed.clip(0, 1)))


def dashed(width: float, *dashes: float) -> dict[str, Any]:
    """A line's width and dashes, in points. matplotlib counts dashes in widths."""
    return {"linewidth": width, "linestyle": (0, [dash / width for dash in dashes])}


BARS: dict[str, dict[str, Any]] = {
    "target": {"facecolor": "none", "edgecolor": INK, "linewidth": 1.1},
    "model": {"facecolor": MODEL, "linewidth": 0},
    "before": {"facecolor": tint(GHOST, 0.55), "edgecolor": MUTED, **dashed(0.55, 1.5, 1.5)},
}
MARK: dict[str, Any] = {"color": ACCENT, "markeredgecolor": PAPER, "linestyle": "none"}
LINES: dict[str, dict[str, Any]] = {
    "model": {"color": MODEL, "linewidth": 1.9},
    "faint": {"color": tint(MODEL, 0.55), "linewidth": 0.75},
    "theory": {"color": ACCENT, **dashed(1.5, 4.5, 3)},
    "before": {"color": MUTED, **dashed(1.5, 1.5, 2.2)},
    "target": {"color": INK, **dashed(1.1, 6, 2.2, 1.5, 2.2)},
    "edge": {"color": tint(MUTED, 0.75), "linewidth": 0.75},
}
CHOSEN: dict[str, Any] = {"color": ACCENT, "fontweight": "bold"}
SIGNED = LinearSegmentedColormap.from_list("signed", [tint(ACCENT, 0.55, WASH), WASH, MODEL], N=255)


def square_key(name: str, colour: str) -> Patch:
    return Patch(facecolor=colour, linewidth=0, label=name)


def line_key(name: str, style: str) -> Line2D:
    return Line2D([], [], label=name, **LINES[style])
