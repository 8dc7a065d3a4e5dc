"""Lay one panel, or a whole scene, across a 16:9 slide.

Where the axes stand depends on the kinds of the panels, and not on the numbers in them. So the
slides of one figure lie on one another.
"""

from collections.abc import Sequence
from numbers import Integral

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure

from .axes import OFF_THE_AXIS, marks_beyond
from .enlarge import enlarge
from .page import Still
from .pane import INCH, Encoded, Pane, wrap
from .panels import add_head, drawn, head_height, pictures, place, readouts
from .style import HEADING, LINE, MUTED, PAPER, SETTINGS, SMALL, TITLE

_INCHES = 40 / 3, 7.5
# Panels are drawn in a sheet's type on a small page, which is enlarged until the least is 14 pt.
_ZOOM = 14 / SMALL
_WIDTH, _HEIGHT = (INCH * side / _ZOOM for side in _INCHES)
_MARGIN, _GAP = 16, 16
_ROOM = _WIDTH - 2 * _MARGIN
_MOST = 4  # panels side by side
# Among three or more, each kind's share of the width, if it is not 1.
_SHARES = {"Flow": 1.35, "Grid": 1.35, "Bars": 1.05, "Curves": 0.9}


def slide(
    title: str, scene: Sequence[Encoded], settings: Sequence[str], panel: int | None
) -> Still:
    shown, values = pictures(scene), readouts(scene)
    if panel is not None:
        chosen = _chosen(shown, panel)
        title, shown, values = chosen["title"], [chosen], []
    if len(shown) > _MOST:
        raise ValueError(
            f"{title!r} has {len(shown)} panels, and a slide has room for {_MOST}. "
            "Take one at a time: slide(0), slide(1) and so on."
        )
    headings = [each["title"] if panel is None else "" for each in shown]
    with matplotlib.style.context(["default", SETTINGS]):
        figure = Still(figsize=_INCHES, dpi=1.5 * INCH, facecolor=PAPER)
        # Headings and keys come and go with the settings, so lines are kept free for them.
        head = LINE * (min(len(shown), 3) + 1 if panel is None else 1)
        foot = 13 * len(wrap("; ".join([*settings, OFF_THE_AXIS]), _ROOM, SMALL))
        while True:
            top = _banner(figure, title, values) + 6 + head
            panes = _panes(figure, shown, _HEIGHT - top - foot - _MARGIN / 2)
            if (needed := max(map(head_height, panes, headings), default=0)) <= head:
                break
            head = needed
            figure.clear()
        left: float = _MARGIN
        for pane in panes:
            place(pane, left, top, (_WIDTH, _HEIGHT))
            left += pane.width + _GAP
        if words := "; ".join([*settings, *marks_beyond(figure)]):
            lines = "\n".join(wrap(words, _ROOM, SMALL))
            figure.text(_MARGIN / _WIDTH, 7 / _HEIGHT, lines, size=SMALL, color=MUTED)
        enlarge([figure, *(entry for pane in panes for entry in pane.key)], _ZOOM)
        for pane, heading in zip(panes, headings, strict=True):
            add_head(pane, heading, needed, _ZOOM)
    return figure


def _chosen(shown: list[Encoded], panel: int) -> Encoded:
    if isinstance(panel, bool) or not isinstance(panel, Integral) or not 0 <= panel < len(shown):
        choices = "".join(f"{i} for {each['title']!r}, " for i, each in enumerate(shown))
        raise ValueError(f"panel must be {choices}or None for the whole scene; got {panel!r:.60}.")
    return shown[panel]


def _banner(figure: Figure, title: str, values: list[tuple[str, str]]) -> float:
    """Write the title, with the read-outs in columns under it, and return where they end."""
    lines = wrap(title, _ROOM, TITLE, bold=True)
    x, y = _MARGIN / _WIDTH, 1 - _MARGIN / _HEIGHT
    figure.suptitle("\n".join(lines), x=x, y=y, ha="left", size=TITLE, weight="bold")
    top = _MARGIN + 4 + 20.0 * len(lines)
    for first in range(0, len(values), _MOST):
        across, ends = _ROOM / min(len(values), _MOST), []
        for i, (name, value) in enumerate(values[first : first + _MOST]):
            x, y = (_MARGIN + i * across) / _WIDTH, top
            for line in wrap(name, across - 8, SMALL):
                figure.text(x, 1 - (y + 10) / _HEIGHT, line, size=SMALL, color=MUTED)
                y += 14
            for line in wrap(value, across - 8, HEADING):
                figure.text(x, 1 - (y + 12) / _HEIGHT, line, size=HEADING)
                y += LINE
            ends.append(y)
        top = max(ends) + 2
    return top


def _panes(figure: Figure, shown: list[Encoded], room: float) -> list[Pane]:
    shares = np.array([_SHARES.get(each["kind"], 1) if len(shown) > 2 else 1 for each in shown])
    widths = (_ROOM - _GAP * (len(shown) - 1)) * shares / shares.sum()
    panes = []
    for each, width in zip(shown, widths, strict=True):
        if room < 120 or (pane := drawn(figure, each, width, room)).height > room + 0.5:
            advice = "Take one panel at a time" if len(shown) > 1 else "Give it less to show"
            raise ValueError(
                f"{each['title']!r} does not fit on a slide in 14 pt type. {advice}, "
                "or use plot(), whose sheet is as long as it needs."
            )
        panes.append(pane)
    return panes
