"""A table whose cells are shaded, or hold small bars."""

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle

from ..wording import brief
from .bars import level_size, role_key
from .pane import Encoded, Pane, text_width
from .style import ACCENT, BARS, CHOSEN, INK, MODEL, MODEL_TEXT, MUTED, NORMAL, SMALL, WASH, tint

_SHADES = LinearSegmentedColormap.from_list("shades", [WASH, tint(MODEL, 0.6, WASH)])
# Where each role's bar lies in its cell, from the top, as (start, thickness).
_PLACES = {"before": (0.78, 0.12), "model": (0.52, 0.32), "target": (0.46, 0.44)}


def grid(pane: Pane, panel: Encoded) -> None:
    rows, columns = panel["rows"], panel["columns"]
    left = max([42, *(26 + text_width(row, bold=True) for row in rows)])
    across = min((pane.width - left) / len(columns), pane.stretch(pane.width, 100))
    longest = max(text_width(column, bold=True) for column in columns)
    level = level_size(columns, across)
    top = 40 if level else 28 + longest
    pane.key = role_key(panel)
    tall = pane.stretch(170 * min(1, len(rows) / 4), top + (2 if pane.key else 40))
    down = max(32 if pane.key or pane.room is None else 16, tall / len(rows))
    left += (pane.width - left - across * len(columns)) / 2
    ax = pane.axes(left, top, across * len(columns), down * len(rows))
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    look = {"size": level or NORMAL, "color": INK, "rotation": 0 if level else 90}
    ax.set_xticks(np.arange(len(columns)) + 0.5, columns, **look)
    ax.set_yticks(np.arange(len(rows)) + 0.5, rows, size=NORMAL, color=INK)
    ax.set(xlim=(0, len(columns)), ylim=(len(rows), 0), frame_on=False)
    ax.tick_params(length=0)
    ax.set_ylabel(panel["axes"][0], size=SMALL, color=MUTED)
    ax.set_xlabel(panel["axes"][1], size=SMALL, color=MUTED)
    for axis, labels in enumerate([ax.get_yticklabels(), ax.get_xticklabels()]):
        for label in labels:
            if any(cell[axis] == label.get_text() for cell in panel["highlight"]):
                label.set(**CHOSEN)

    pane.height = top + down * len(rows) + 2
    shades = ScalarMappable(Normalize(0, panel["maximum"]), _SHADES)
    places = {role: place for role, place in _PLACES.items() if panel[role]}
    if "before" in places:
        places["model"] = (0.52, 0.22)
    dx, dy = 1.5 / across, 1.5 / down
    for (i, j), value in np.ndenumerate(np.array(panel["model"], float)):
        tile = Rectangle((j + dx, i + dy), 1 - 2 * dx, 1 - 2 * dy, facecolor=WASH, clip_on=False)
        if [rows[i], columns[j]] in panel["highlight"]:
            tile.set(edgecolor=ACCENT, linewidth=1.5)
        ax.add_patch(tile)
        if not pane.key:
            tile.set_facecolor(_SHADES(value / panel["maximum"]))
            if across > 30:
                ax.text(j + 0.5, i + 0.5, brief(value), size=SMALL, ha="center", va="center")
            continue
        if across > 30:
            ax.text(j + 3 * dx, i + 0.27, brief(value), size=SMALL, color=MODEL_TEXT, va="center")
        for role, (start, thick) in places.items():
            length = (1 - 6 * dx) * np.clip(float(panel[role][i][j]) / panel["maximum"], 0, 1)
            ax.add_patch(Rectangle((j + 3 * dx, i + start), length, thick, **BARS[role]))
    if not pane.key:
        pane.colour_bar(shades, "value", left)
