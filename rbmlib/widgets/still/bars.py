"""Bars, with the model's values in a row beneath them."""

import math
from itertools import pairwise, product

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..wording import brief, written
from .axes import beyond, left_margin, plot_axes, side_of
from .pane import INCH, Encoded, Pane, text_width
from .style import BARS, CHOSEN, INK, MARK, MODEL_TEXT, NORMAL, SMALL


def role_key(panel: Encoded) -> list[Artist]:
    key: list[Artist] = []
    for role in ("target", "model", "before", "marks"):
        if panel.get(role):
            name = panel.get("names", {}).get(role, role)
            diamond = Line2D([], [], marker="D", label=name, **MARK)
            key.append(diamond if role == "marks" else Patch(label=name, **BARS[role]))
    return key if len(key) > 1 else []


def bars(pane: Pane, panel: Encoded) -> None:
    labels = panel["labels"]
    band = (pane.width - left_margin(panel)) / max(len(labels), 1)
    level = level_size(labels, band)
    under = 22 if level else 10 + max(text_width(label, bold=True) for label in labels)
    tiny = panel["log"] and panel["limits"][0] < 0.005
    numbered = band >= (48 if tiny else 30)
    ax = plot_axes(pane, panel, foot=under + 14 * numbered)
    _columns(ax, panel, span=min(0.8, 56 / band))

    every = 1 if level else math.ceil(10 / band)
    look = {
        "rotation": 0 if level else 90,
        "size": level or (SMALL if band < 14 else NORMAL),
        "color": INK,
    }
    ax.set_xticks(range(0, len(labels), every), labels[::every], **look)
    ax.set_xlim(-0.5, max(len(labels), 1) - 0.5)
    ax.tick_params(axis="x", length=0)
    for label in ax.get_xticklabels():
        if label.get_text() in panel["highlight"]:
            label.set(**CHOSEN)
    for i, value in enumerate(map(float, panel["model"]) if numbered else ()):
        ax.annotate(
            written(value, 1) if tiny else brief(value),
            (i, 0),
            (0, -under * 72 / INCH),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            ha="center",
            va="top",
            size=SMALL,
            color=MODEL_TEXT,
        )
    pane.key = role_key(panel)


def level_size(labels: list[str], band: float) -> float | None:
    """The type in which labels can stand level, if any. A long one may borrow from a short one."""
    for size in (NORMAL, SMALL):
        widths = [text_width(label, size, bold=True) for label in labels]
        apart = all((one + other) / 2 < band - 2 for one, other in pairwise(widths))
        if apart and max(widths, default=0) < band + 20:
            return size
    return None


def _columns(ax: Axes, panel: Encoded, span: float) -> None:
    low, high = panel["limits"]
    x, base = np.arange(len(panel["labels"])), np.clip(panel["base"], low, high)
    roles = ("model", "marks", "target", "before")
    values = {role: np.array(panel[role], float) for role in roles if panel[role]}
    sides = {"before": (-0.4, -0.16), "model": (-0.36, 0.36), "target": (-0.5, 0.5)}
    if "before" in values:
        sides["model"] = (-0.12, 0.4)
    for role, (start, end) in sides.items():
        if role in values:
            heights, width = values[role].clip(low, high) - base, (end - start) * span
            ax.bar(
                x + start * span, heights, width, base, align="edge", clip_on=False, **BARS[role]
            )

    middle = x + span * sum(sides["model"]) / 2
    if "marks" in values:
        kept = np.array([not side_of(panel, value) for value in values["marks"]])
        marks = values["marks"][kept].clip(low, high)
        ax.plot(middle[kept], marks, marker="D", markersize=5.5, clip_on=False, zorder=4, **MARK)
    for i, side in product(x, (1, -1)):
        if lost := [row[i] for row in values.values() if side_of(panel, row[i]) == side]:
            beyond(ax, middle[i], lost[0])
