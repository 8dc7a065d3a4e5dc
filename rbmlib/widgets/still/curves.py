"""Lines over a common x, with dots."""

import numpy as np

from ..wording import written
from .axes import beyond, plot_axes, round_ticks, side_of
from .pane import Encoded, Pane, text_width
from .style import LINES, MARK, SMALL, line_key


def curves(pane: Pane, panel: Encoded) -> None:
    ax, x, (low, high) = plot_axes(pane, panel, right=12), panel["x"], panel["limits"]
    widest = max(text_width(written(end, 2), SMALL) for end in (x[0], x[-1]))
    ticks = round_ticks(x[0], x[-1], min(8, int(pane.width // (28 + widest))))
    if all(value % 1 == 0 for value in x):  # a count has no halves
        ticks = [tick for tick in ticks if abs(tick - round(tick)) < 1e-9]
    ax.set_xticks(ticks, [written(tick, 6) for tick in ticks])
    ax.set(xlim=(x[0], x[-1]), xlabel=panel["x_label"])

    ys = np.array([curve["y"] for curve in panel["curves"]], float).reshape(-1, len(x))
    far = 1000 * (high - low)  # a line to infinity still leaves the plot in the right direction
    for curve, y in zip(panel["curves"], ys, strict=True):
        shown = y.clip(low - far, high + far)
        ax.plot(x, shown, label=curve["name"], **LINES[curve["style"]])

    points = [(float(px), float(py)) for px, py in panel["points"]]
    lost = [point for point in points if side_of(panel, point[1])]
    # At each edge, mark the furthest that any line goes past it, unless a dot is marked there.
    for sign in (1, -1) if ys.size else ():
        line, at = divmod(int((sign * ys).argmax()), len(x))
        dotted = sign in [side_of(panel, py) for _, py in points]
        if side_of(panel, ys[line, at]) == sign and not dotted:
            lost.append((x[at], ys[line, at]))
    for px, py in lost:
        beyond(ax, px, py, -1 if px > (x[0] + x[-1]) / 2 else 1)
    dots = np.reshape([point for point in points if not side_of(panel, point[1])], (-1, 2))
    size = 6 if len(points) > 2 else 8
    ax.plot(*dots.T, marker="o", markersize=size, clip_on=False, zorder=4, **MARK)

    styles = {curve["name"]: curve["style"] for curve in panel["curves"]}
    pane.key = [line_key(name, style) for name, style in styles.items()]
