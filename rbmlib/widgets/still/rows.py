"""Two panels with a named row for each column of a table. Side by side, their rows line up."""

import math

import numpy as np
from matplotlib.axes import Axes

from ..wording import brief, written
from .axes import round_ticks
from .bars import role_key
from .fonts import drawable
from .pane import Encoded, Pane, shortened, text_width
from .style import BARS, INK, NORMAL, PAPER, RULE, SIGNED, SMALL

_ROW, _FIRST_ROW = 18, 26


def weights(pane: Pane, panel: Encoded) -> None:
    values, columns = np.array(panel["weights"], float), panel["columns"]
    ax = _named_rows(pane, panel["rows"], widest=56 * len(columns))
    left, _, width, _ = pane.boxes[ax]
    across, largest = width / len(columns), np.abs(values).max() or 1
    shades = ax.pcolormesh(values, cmap=SIGNED, vmin=-largest, vmax=largest)
    shades.set(edgecolor=PAPER if across > 8 else "face", linewidth=0.5)
    every = math.ceil((text_width(columns[-1], SMALL) + 3) / across)
    ax.set_xticks(np.arange(0.5, len(columns), every), columns[::every])
    for (i, j), value in np.ndenumerate(values) if across >= 40 else ():
        ink = PAPER if value > 0.75 * largest else INK
        ax.text(
            j + 0.5, i + 0.5, brief(value), size=SMALL, color=ink, ha="center", va="center_baseline"
        )
    pane.colour_bar(shades, "weight", max(0, min(left, pane.width - 240)))


def tallies(pane: Pane, panel: Encoded) -> None:
    ax = _named_rows(pane, panel["rows"], widest=pane.width, right=14)
    for role, thick in [("model", 0.4), ("target", 0.72)]:
        ax.barh(
            np.arange(len(panel["rows"])) + 0.5, panel[role], thick, clip_on=False, **BARS[role]
        )
    ticks = round_ticks(0, panel["maximum"], int(pane.boxes[ax][2] // 48))
    ax.set_xticks(ticks, [written(tick) for tick in ticks])
    ax.set_xlim(0, panel["maximum"])
    ax.grid(axis="x", color=RULE, linewidth=0.6)
    pane.key = role_key(panel)


def _named_rows(pane: Pane, rows: list[str], widest: float, right: float = 0) -> Axes:
    names, families = drawable(rows)
    names = [shortened(name, 0.6 * pane.width, families) for name in names]
    left = 8 + max(text_width(name, families=families) for name in names)
    # Both panels leave room for the scale under the weights, so that their rows line up.
    height = pane.stretch(_ROW * len(rows), _FIRST_ROW + 40)
    height = min(max(height, 13 * len(rows)), 36 * len(rows))
    ax = pane.axes(left, _FIRST_ROW, min(widest, pane.width - left - right), height)
    ax.set_yticks(np.arange(len(rows)) + 0.5, names, size=NORMAL, color=INK, family=families)
    ax.set(ylim=(len(rows), 0), frame_on=False)
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    pane.height = _FIRST_ROW + height + 2
    return ax
