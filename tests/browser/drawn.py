"""Reading a panel's values back from its shapes and from its table."""

import re

import numpy as np
import pytest

from tests.browser.site import number

_READ = "(nodes, name) => nodes.map(node => name ? node.getAttribute(name) : node.textContent)"


def assert_drawn(panel, svg, table):
    body = svg.locator("> g").last

    def read(selector, attribute=None):
        return body.locator(selector).evaluate_all(_READ, attribute)

    _CHECKS[panel["kind"]](panel, read, table)


def _close(cells, values):
    assert [number(cell) for cell in cells] == pytest.approx(np.ravel(values), rel=1e-3)


def _heights(panel, values):
    """From 0 at the foot of the axis to 1 at its top."""
    values = np.array([*panel["limits"], *values], float)
    if panel["log"]:
        values = np.log(values.clip(min=1e-300))
    elif panel["root"]:
        values = np.sign(values) * np.sqrt(np.abs(values))
    return ((values[2:] - values[0]) / (values[1] - values[0])).clip(0, 1)


def _bars(panel, read, table):
    _close(table[panel["names"].get("model", "model")], panel["model"])
    drawn = np.array(read(".rbm-model.rbm-bar", "height"), float) / 170
    *tops, base = _heights(panel, [*panel["model"], panel["base"]])
    assert drawn == pytest.approx(np.abs(np.subtract(tops, base)), abs=1e-3)


def _curves(panel, read, table):
    for curve, path in zip(panel["curves"], read("path.rbm-curve", "d"), strict=True):
        _close(table[curve["name"]], curve["y"])
        x, y = np.array(re.findall(r"[ML](\S+) ([^ML]+)", path), float).T
        assert ((188 - y) / 170).clip(0, 1) == pytest.approx(_heights(panel, curve["y"]), abs=1e-3)
        assert np.corrcoef(x, panel["x"])[0, 1] > 0.99999


def _grid(panel, read, table):
    _close(table["model"], panel["model"])
    written = [number(text) for text in read(".rbm-entry, .rbm-value")]
    assert written == pytest.approx(np.ravel(panel["model"]), abs=0.00501)


def _network(panel, read, table):
    weights = np.array([edge["weight"] for edge in panel["edges"]])
    for edge, cell in zip(panel["edges"], table["note or weight"][-len(weights) :], strict=True):
        assert cell == edge["name"] or number(cell) == pytest.approx(edge["weight"], rel=1e-3)
        assert (cell == edge["name"]) != panel["signed"]
    assert read(".rbm-label") == [node["label"] for node in panel["nodes"]]
    assert ["rbm-negative" in kind for kind in read(".rbm-edge", "class")] == list(weights < 0)
    widths = np.array(read(".rbm-edge", "stroke-width"), float)
    assert (np.diff(widths[np.argsort(np.abs(weights))]) >= 0).all()


def _flow(panel, read, table):
    """Each pattern has two paths of blocks: one for when it is lifted, and one for the rest."""
    shares, paths = np.array(panel["shares"]), read(".rbm-block", "d")
    for j, column in enumerate(shares):
        _close(table[f"{j} unit{'' if j == 1 else 's'}"], column)
    for v, (plain, lifted) in enumerate(zip(paths[::2], paths[1::2], strict=True)):
        blocks = re.findall(r"M(\S+) ([^H]+)H[^V]+V([^H]+)", plain + lifted)
        _, top, foot = np.array(sorted(blocks, key=lambda block: float(block[0])), float).T
        assert (276 - top) / 250 == pytest.approx(shares[:, : v + 1].sum(axis=1), abs=0.003)
        assert (foot - top) / 250 == pytest.approx(shares[:, v], abs=0.005)
        assert lifted.count("z") == panel["lifted"].count(v)
    greys = ["rbm-grey" in kind for kind in read(".rbm-block", "class")[::2]]
    assert greys == [share == 0 for share in panel["goal"]]


def _signs(panel, read, table):
    """A cell is a small closed square in the path for its sign, inside or outside."""
    inside = "".join(row[:k] for row, k in zip(panel["rows"], panel["inside"], strict=True))
    for sign, kind in [("+", "path.rbm-model"), ("-", "path.rbm-minus")]:
        full, faint = (path.count("z") for path in read(kind, "d"))
        assert full == inside.count(sign)
        assert full + faint == "".join(panel["rows"]).count(sign)
    assert sum(map(int, table["+1 inside"])) == inside.count("+")


def _solid(panel, read, table):
    """Seen from any side, the picture is an affine function of the points."""
    places = np.array([[*place, 1] for _, place in panel["points"]])
    drawn = np.array([read("circle", "cx"), read("circle", "cy")], float).T
    view = np.linalg.solve(places[:4], drawn[:4])
    assert drawn == pytest.approx(places @ view, abs=0.01)
    assert np.degrees(np.arctan2(-view[1, 0], view[0, 0])) == pytest.approx(panel["turn"], abs=0.01)
    _close(table["height"][-1:], places[-1, 2])


_CHECKS = {
    "Bars": _bars,
    "Curves": _curves,
    "Flow": _flow,
    "Grid": _grid,
    "Network": _network,
    "Signs": _signs,
    "Solid": _solid,
}
