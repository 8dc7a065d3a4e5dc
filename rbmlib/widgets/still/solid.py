"""Lines in space, seen from a little above."""

import numpy as np

from .pane import Encoded, Pane
from .style import INK, LINES, MARK, PAPER, line_key

_TILT, _HEIGHT = 0.2, 270


def solid(pane: Pane, panel: Encoded) -> None:
    ax, turn = pane.canvas(pane.stretch(_HEIGHT)), np.radians(panel["turn"])
    unit = min((pane.width - 50) / 2.9, (pane.height - 36) / 2.55)
    across = [np.cos(turn), -np.sin(turn), 0]
    up = [np.sin(turn) * np.sin(_TILT), np.cos(turn) * np.sin(_TILT), np.cos(_TILT)]
    view, centre = unit * np.transpose([across, up]) * (1, -1), (pane.width / 2, pane.height / 2)
    for wires in panel["wires"]:
        ax.plot(*(wires["ends"] @ view + centre).T, **LINES[wires["style"]])
    *others, (_, last) = panel["points"]
    for label, place in others:
        x, y = place @ view + centre
        ax.plot(x, y, "o", markersize=4.5, color=INK, markerfacecolor=PAPER)
        ax.text(x, y + (-8 if place[2] > 0 else 17), label, ha="center")
    ax.plot(*(last @ view + centre), marker="o", markersize=9, **MARK)
    pane.key = [line_key(each["name"], each["style"]) for each in panel["wires"] if each["name"]]
