"""The vertical axis that bars and curves share, and the mark for a value that leaves it."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...numerics.arrays import Floats
from ..wording import written
from .pane import Encoded, Pane, text_width
from .style import ACCENT, MARK, MUTED, PAPER, RULE, SMALL

TOP, FOOT = 16, 40  # the least room above and below the axes
_HEIGHT = 170
OFF_THE_AXIS = "▲▼ give the furthest value off the axis"


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    ticks = np.array(MaxNLocator(max(most, 2), steps=[1, 2, 5, 10]).tick_values(low, high))
    slack = 1e-9 * (high - low)
    return [0 if abs(t) < slack else t for t in ticks if low - slack <= t <= high + slack]


def left_margin(panel: Encoded) -> float:
    return max([38, *(8 + text_width(written(tick), SMALL) for tick in _ticks(panel))])


def plot_axes(pane: Pane, panel: Encoded, foot: float = FOOT, right: float = 0) -> Axes:
    """Axes that fill the pane, but for ``foot`` below them and ``right`` beside them."""
    (low, high), ticks, left = panel["limits"], _ticks(panel), left_margin(panel)
    height = pane.stretch(_HEIGHT, TOP + max(foot, FOOT))
    ax = pane.axes(left, TOP, pane.width - left - right, height)
    pane.height = TOP + height + foot
    if panel["log"]:
        ax.set_yscale("log")
    elif panel["root"]:
        ax.set_yscale("function", functions=(_root, _square))
    ax.set_yticks(ticks, [written(tick) for tick in ticks])
    ax.set_ylim(low, high)
    ax.minorticks_off()
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="y", color=RULE, linewidth=0.6)
    ax.spines["left"].set_visible(False)
    if low < 0 < high:
        ax.axhline(0, color=MUTED, linewidth=0.75)
    return ax


def side_of(panel: Encoded, value: float) -> int:
    """1 above the axis, −1 below it, and 0 on it."""
    low, high = panel["limits"]
    under, over = (low, high) if panel["log"] else (high - low, high - low)
    return int(value > high + 1e-4 * over) - int(value < low - 1e-4 * under)


def beyond(ax: Axes, x: float, value: float, side: int = 0) -> None:
    """A triangle that points from the edge, with the number beside it, or else inside the plot."""
    low, high = ax.get_ylim()
    edge, up = (high, 1) if value > high else (low, -1)
    ax.plot(x, edge, marker="^" if up > 0 else "v", markersize=7, clip_on=False, zorder=5, **MARK)
    ax.annotate(
        written(value, 3),
        (x, edge),
        (6 * side, 5) if side else (0, -10 * up),
        textcoords="offset points",
        ha=["right", "center", "left"][side + 1],
        va="center",
        size=SMALL,
        color=ACCENT,
        weight="bold",
        bbox={"facecolor": PAPER, "linewidth": 0, "pad": 0.5},
        annotation_clip=False,
    )


def marks_beyond(figure: Figure) -> list[str]:
    """What to say of `beyond`'s marks, if there are any."""
    markers = {line.get_marker() for ax in figure.axes for line in ax.lines}
    return [OFF_THE_AXIS] if markers & {"^", "v"} else []


def _ticks(panel: Encoded) -> list[float]:
    choose = _log_ticks if panel["log"] else _root_ticks if panel["root"] else round_ticks
    return choose(*panel["limits"])


def _root(x: Floats) -> Floats:
    return np.asarray(np.sign(x) * np.sqrt(np.abs(x)))


def _square(x: Floats) -> Floats:
    return x * np.abs(x)


def _log_ticks(low: float, high: float) -> list[float]:
    if high / low >= 100:
        powers = round_ticks(math.log10(low), math.log10(high), 7)
        return [10**power for power in powers if power % 1 == 0]
    first = math.floor(math.log10(low))
    ticks = [float(f"{digit}e{first + i}") for i in range(3) for digit in (1, 2, 5)]
    return [tick for tick in ticks if low <= tick <= high]


def _root_ticks(low: float, high: float) -> list[float]:
    """Round numbers, from the ends inwards, that the axis has room for."""
    power = math.floor(math.log10(max(-low, high)))
    gap = 15 / _HEIGHT * np.ptp(_root(np.array([low, high])))
    chosen = [0.0] if low <= 0 <= high else []
    for size in (float(f"{digit}e{power - i}") for i in range(3) for digit in (5, 2, 1)):
        for tick in (size, -size):
            distances = np.abs(_root(np.array(chosen)) - _root(np.array(tick)))
            if low <= tick <= high and (distances > gap).all():
                chosen.append(tick)
    return sorted(chosen)
