"""Nodes, and the edges between them."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Polygon

from .pane import Encoded, Pane, text_width
from .style import ACCENT, INK, MODEL, MUTED, SMALL, dashed, tint


def network(pane: Pane, panel: Encoded) -> None:
    nodes = panel["nodes"]
    ax = pane.canvas(pane.stretch(np.clip(53 * len({node["y"] for node in nodes}), 212, 290)))
    side = min(32, pane.width / 11) if pane.room is None or pane.width < 600 else 110
    # The book's networks use the margins too, with y from −0.12 to 1.12.
    margins = np.array([side, 17 + 0.1 * pane.height])
    room = (pane.width, pane.height) - 2 * margins
    places = [margins + room * (node["x"], node["y"]) for node in nodes]
    widths = [max(28, text_width(node["label"]) + 12) for node in nodes]

    for edge in panel["edges"]:
        start, end, look = places[edge["start"]], places[edge["end"]], _look(edge)
        if edge["directed"] and (start != end).any():
            along = (end - start) / np.hypot(*(end - start))
            # The tip rests on the node's outline, taken as an ellipse.
            tip = end - along / np.hypot(*along / (widths[edge["end"]] / 2 + 1, 15))
            length, half = (11, 6) if edge["highlight"] else (8, 3.5)
            end, wing = tip - length * along, half * along[::-1] * (1, -1)
            ax.add_patch(Polygon([tip, end + wing, end - wing], color=look["color"], linewidth=0))
        ax.plot(*np.transpose([start, end]), zorder=2 if edge["highlight"] else 1, **look)

    for node, (x, y), wide in zip(nodes, places, widths, strict=True):
        shape = FancyBboxPatch(
            (x - wide / 2, y - 14),
            wide,
            28,
            "round,pad=0,rounding_size=14",
            facecolor=tint(MODEL, 0.5 * np.clip(node["fill"], 0, 1)),
            edgecolor=ACCENT if node["highlight"] else INK,
            linewidth=1.9 if node["highlight"] else 0.9,
            zorder=2.5,
            clip_on=False,
        )
        ax.add_patch(shape)
        ax.text(x, y, node["label"], ha="center", va="center_baseline")
        beside = y + (-20 if node["y"] < 0.5 else 28)
        ax.text(x, beside, node["note"], size=SMALL, color=MUTED, ha="center")
    pane.key = _key(panel)


def _look(edge: Encoded) -> dict[str, Any]:
    size = min(abs(float(edge["weight"])), 1e9)
    width = 0.75 * (0.6 + 4.4 * size / (size + 5))
    return {
        "color": ACCENT if edge["highlight"] else tint(MUTED, 0.75),
        "solid_capstyle": "butt",
        **(dashed(width, 3.75, 3) if float(edge["weight"]) < 0 else {"linewidth": width}),
    }


def _key(panel: Encoded) -> list[Artist]:
    edges = {edge["name"]: edge for edge in panel["edges"] if edge["name"]}
    if panel["signed"]:
        plain = {"highlight": False, "directed": False}
        varied = len({abs(float(edge["weight"])) for edge in panel["edges"]}) > 1
        negative = "negative (thicker is larger)" if varied else "negative"
        edges = {"positive weight": plain | {"weight": 2}, negative: plain | {"weight": -2}} | edges
    key: list[Artist] = [
        Line2D([], [], label=name, marker=">" if edge["directed"] else "", ms=4, **_look(edge))
        for name, edge in edges.items()
    ]
    if panel["shading"]:
        disc = {"markerfacecolor": tint(MODEL, 0.5), "color": INK, "markeredgewidth": 0.9}
        key.append(Line2D([], [], label=panel["shading"], marker="o", ms=9, linestyle="", **disc))
    return key
