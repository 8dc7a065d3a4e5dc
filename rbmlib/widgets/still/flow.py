"""Shares of a whole, step by step: stacked columns, joined by a ribbon for each label."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch, Rectangle

from ...numerics.arrays import Floats
from ..wording import nudged, written
from .pane import Encoded, Pane, text_width
from .style import (
    ACCENT,
    BARS,
    GHOST,
    INK,
    MODEL,
    MUTED,
    NORMAL,
    PAPER,
    SMALL,
    dashed,
    square_key,
    tint,
)

_LEFT, _TOP, _HEIGHT = 46, 14, 250
_VEIL = 0.15  # what is left of a colour in a step that has not been reached

# The view's curve from one column to the next, as shares of the way across and of the way up.
_T = np.linspace(0, 1, 33)
_ACROSS, _UP = 1.5 * _T * (1 - _T) + _T**3, 3 * _T**2 - 2 * _T**3


def flow(pane: Pane, panel: Encoded) -> None:
    labels, lifted, reached = panel["labels"], [None, *panel["lifted"]], panel["reached"]
    columns = np.array([*panel["shares"], panel["goal"]], float)
    end, goal, room = len(columns) - 1, columns[-1], pane.width - _LEFT - 1
    pitch, labelled = room / len(columns), text_width(labels[0], SMALL, bold=True) + 5
    wide = np.clip(0.36 * pitch, labelled, 42) if labelled < 0.66 * pitch else 0.42 * pitch
    goal_wide = max(wide, labelled + 4)  # it keeps its labels when the others have no room
    step = (room - goal_wide) / end
    half = wide / step / 2  # on the axis, column j stands at j
    height = pane.stretch(_HEIGHT, _TOP + 72)
    ax = pane.axes(_LEFT, _TOP, room, height)

    # A hairline parts the neighbours. It narrows with the share, so that the thinnest still show.
    gaps = np.minimum(0.6 / height, columns / 6)
    gaps[end] = 0
    tops = columns.cumsum(axis=1) - gaps
    feet = tops - columns + 2 * gaps
    rank = (np.cumsum(goal > 0) - 1) / max(1, np.count_nonzero(goal) - 1)

    def curve(j: int, v: int, levels: Floats) -> Floats:
        x = j - 1 + half + (1 - 2 * half) * _ACROSS
        return np.column_stack([x, levels[j - 1, v] + (levels[j, v] - levels[j - 1, v]) * _UP])

    ribbons, tints = [], []
    for (j, v), share in np.ndenumerate(columns):
        veil = _VEIL if reached < j < end else 1
        colour = ACCENT if j < end and lifted[j] == v else MODEL if goal[v] else GHOST
        if 0 < j < end:
            strengths = {ACCENT: list(np.linspace(0.16, 0.62, 32)), MODEL: [0.2 + 0.24 * rank[v]]}
            upper, lower = curve(j, v, tops), curve(j, v, feet)
            # A gradient is a pile of ever shorter ribbons, so that it stays a vector.
            for first, strength in enumerate(strengths.get(colour, [0.38])):
                ribbons.append(np.vstack([upper[first:], lower[first:][::-1]]))
                tints.append(tint(colour, veil * strength))
        if j == end and not share:
            continue
        if j == end == reached + 1:
            ax.plot(*curve(j, v, feet).T, color=MUTED, **dashed(0.75, 1.1, 2.2))
        look = BARS["target"] if j == end else {"facecolor": tint(colour, veil), "linewidth": 0}
        across = goal_wide if j == end else wide
        size = across / step, tops[j, v] - feet[j, v]
        ax.add_patch(Rectangle((j - half, feet[j, v]), *size, clip_on=False, zorder=2, **look))
        if across >= labelled and veil == 1 and height * share >= 12:
            both = height * share >= (24.5 if j == end else 36) and across > 28
            filled = j < end and colour != GHOST
            ax.text(
                j - half + size[0] / 2,
                (feet[j, v] + tops[j, v]) / 2,
                f"{labels[v]}\n{nudged(share):.2f}" if both else labels[v],
                color=PAPER if filled else INK,
                weight="bold" if filled else "normal",
                size=SMALL,
                ha="center",
                va="center",
                linespacing=1.05,
            )
    ax.add_collection(PolyCollection(ribbons, facecolors=tints, linewidths=0))

    ax.set_yticks([0, 0.25, 0.5, 0.75, 1], ["0", "", "0.5", "", "1"])
    ax.set(xlim=(-half, end - half + goal_wide / step), ylim=(0, 1))
    ax.spines[:].set_visible(False)
    pane.height = _TOP + height + _margin(ax, panel, step, height)
    pane.key = [square_key("lifted", ACCENT), square_key("support", MODEL)]
    pane.key += [] if goal.all() else [square_key("off support", GHOST)]
    pane.key.append(Patch(label="target", **BARS["target"]))


def _margin(ax: Axes, panel: Encoded, step: float, height: float) -> int:
    """Write the rows of numbers under the columns, and return their height."""
    shares, off, reached = np.array(panel["shares"]), np.equal(panel["goal"], 0), panel["reached"]
    counts = range(len(shares)) if step > 36 else range(0, len(shares) - 1, 2)
    ax.set_xticks(
        [*counts, (len(shares) + sum(ax.get_xlim())) / 2],
        [*map(str, counts), "target"],
        size=NORMAL,
        color=INK,
    )
    ax.tick_params(axis="x", length=0, pad=5)
    rows = {
        "units": [""],
        "lifted": ["", *(panel["labels"][v] for v in panel["lifted"])] if panel["lifted"] else [],
        "grey": [_two_digits(grey) for grey in shares @ off] if off.any() else [],
        "KL": [_two_digits(kl) for kl in panel["divergences"]],
    }
    rows = {name: cells for name, cells in rows.items() if cells}
    for i, (name, cells) in enumerate(rows.items()):
        y, left = -(16 + 16 * i) / height, ax.get_xlim()[0] - 12 / step
        ax.text(left, y, name, size=SMALL, color=MUTED, ha="right")
        every = math.ceil((max(text_width(cell, SMALL, bold=True) for cell in cells) + 3) / step)
        colour, weight = (ACCENT, "bold") if name == "lifted" else (MUTED, "normal")
        for j, cell in enumerate(cells[: reached + 1]):
            if (reached - j) % every == 0:
                ax.text(j, y, cell, size=SMALL, color=colour, weight=weight, ha="center")
    return 16 * len(rows) + 8


def _two_digits(value: float) -> str:
    return f"{nudged(value):#.2g}".rstrip(".") if 1e-3 <= value < 99 else written(value, 1)
