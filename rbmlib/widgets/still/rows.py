"""Two panels with a named row for each column of a table. Side by side, their rows line up."""

import math
import re

import numpy as np
from matplotlib.axes import Axes

from ..short_names import short_names
from ..wording import brief, written
from .axes import round_ticks
from .bars import role_key
from .fonts import drawable
from .pane import Encoded, Pane, shortened, text_width, wrap
from .style import BARS, INK, NORMAL, PALEST, PAPER, RULE, SIGNED, SMALL

_ROW, _LINE, _FIRST_ROW = 18, 14, 26


def weights(pane: Pane, panel: Encoded) -> None:
    values, columns = np.array(panel["weights"], float), panel["columns"]
    ax = _named_rows(pane, panel["rows"], widest=56 * len(columns))
    left, _, width, _ = pane.boxes[ax]
    across, largest = width / len(columns), np.abs(values).max(initial=PALEST)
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
    most = max(1, int(pane.stretch(1e6, _FIRST_ROW + 40) / len(rows) / _LINE))
    for letters in range(70, 0, -4):  # a slide has only so many lines for each name
        names, families = drawable(short_names(rows, letters) if letters < 70 else rows)
        # A line may end after a gap, but not after the number.
        names = [re.sub(r"(?<=\S…)(?=\S)", " ", x).replace(". ", ".\xa0", 1) for x in names]
        wrapped = [wrap(name, 0.6 * pane.width, families=families) for name in names]
        if max(map(len, wrapped)) <= most:
            break
    wrapped = [
        own if len(own) <= most else [*own[: most - 1], own[most - 1].rstrip("…") + "…"]
        for own in wrapped
    ]
    lines = max(map(len, wrapped))
    wrapped = [[shortened(line, 0.6 * pane.width, families) for line in own] for own in wrapped]
    left = 8 + max(text_width(line, families=families) for own in wrapped for line in own)
    names, row = ["\n".join(own) for own in wrapped], _ROW + _LINE * (lines - 1)
    # Both panels leave room for the scale under the weights, so that their rows line up.
    height = pane.stretch(row * len(rows), _FIRST_ROW + 40)
    height = min(max(height, 13 * lines * len(rows)), (row + _ROW) * len(rows))
    ax = pane.axes(left, _FIRST_ROW, min(widest, pane.width - left - right), height)
    ax.set_yticks(
        np.arange(len(rows)) + 0.5, names, size=NORMAL, color=INK, family=families, linespacing=1
    )
    ax.set(ylim=(len(rows), 0), frame_on=False)
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    pane.height = _FIRST_ROW + height + 2
    return ax
