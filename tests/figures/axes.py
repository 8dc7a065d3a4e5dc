"""Which of a panel's values its axis does not hold."""

import numpy as np


def cut_off(panel):
    """Of the bars, cells and dots. A logarithmic axis cannot reach 0, so has no floor here."""
    if panel["kind"] == "Solid":
        return [x for _, place in panel["points"] for x in place if abs(x) > 1]
    if panel["kind"] == "Flow":
        return [sum(column) for column in panel["shares"] if abs(sum(column) - 1) > 1e-4]
    values = [panel.get(role) or [] for role in ("model", "target", "before", "marks")]
    values = np.concatenate([*map(np.ravel, values), [y for _, y in panel.get("points", [])]])
    low, high = panel.get("limits", (0, panel.get("maximum")))
    return [
        x
        for x in values.astype(float)
        if x > high * 1.0001 or (x < low * 1.0001 and not panel.get("log"))
    ]


def marks_needed(panel):
    """The triangles that must stand (above, below) the axis: one for each bar or dot out there.

    Lines that leave share one. A value within a hair of the edge needs none.
    """
    if panel["kind"] not in ("Bars", "Curves"):
        return 0, 0
    low, high = panel["limits"]
    hair = (0.1 * low, 0.1 * high) if panel["log"] else (0.01 * (high - low),) * 2

    def leave(values):
        values = np.array(values, float)
        return np.array([(values > high + hair[1]).any(), (values < low - hair[0]).any()], int)

    if panel["kind"] == "Bars":
        rows = [panel[role] for role in ("model", "target", "before", "marks") if panel[role]]
        return tuple(sum(leave(column) for column in zip(*rows, strict=True)).tolist())
    dots = sum(leave(y) for _, y in panel["points"])
    return tuple(np.maximum(dots, leave([curve["y"] for curve in panel["curves"]])).tolist())
