"""Lay the panels out as the view does: a title, rows of two, the read-outs and a caption."""

import io
from collections.abc import Sequence

import matplotlib.style
from matplotlib.figure import Figure
from PIL import Image

from .axes import marks_beyond
from .pane import INCH, Encoded, text_width, wrap
from .panels import add_head, drawn, head_height, pictures, place, readouts
from .style import INK, LINE, MUTED, PAPER, SETTINGS, TITLE

_WIDTH, _MARGIN, _GAP = 768, 16, 24
_ROOM = _WIDTH - 2 * _MARGIN


class Still(Figure):
    """A Figure that shows itself in a notebook, with no need for pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """In 256 colours, which makes it a third of the size, and with no stamp of its maker."""
        full, packed = io.BytesIO(), io.BytesIO()
        with matplotlib.style.context("default"):
            self.savefig(full, format="png", dpi=1.5 * INCH, pil_kwargs={"compress_level": 0})
        picture = Image.open(full).convert("RGB").quantize()
        picture.save(packed, "png")
        return packed.getvalue(), {"width": round(self.get_figwidth() * INCH)}


def still(title: str, scene: Sequence[Encoded], settings: Sequence[str]) -> Still:
    values = [f"{name}: {value}" for name, value in readouts(scene)]
    with matplotlib.style.context(["default", SETTINGS]):
        figure = Still(dpi=2 * INCH, facecolor=PAPER)
        lines = wrap(title, _ROOM, TITLE, bold=True)
        top, placed = _MARGIN + 22.0 * len(lines), []
        for row in _rows(pictures(scene)):
            width = (_ROOM - _GAP * (len(row) - 1)) / len(row)
            panes, titles = [drawn(figure, each, width) for each in row], [p["title"] for p in row]
            # Headings get equal room, so that the axes line up.
            head = max(map(head_height, panes, titles))
            for i, pane in enumerate(panes):
                add_head(pane, titles[i], head)
                placed.append((pane, _MARGIN + i * (width + _GAP), top + 12 + head))
            top += 12 + head + max(pane.height for pane in panes)

        notes = [(line, INK) for line in _caption(values)]
        notes += [(line, MUTED) for line in _caption([*settings, *marks_beyond(figure)])]
        height = top + 8 + LINE * len(notes) + _MARGIN / 2
        figure.set_size_inches(_WIDTH / INCH, height / INCH)
        for pane, left, down in placed:
            place(pane, left, down, (_WIDTH, height))
        edge, y = _MARGIN / _WIDTH, 1 - _MARGIN / height
        figure.suptitle("\n".join(lines), x=edge, y=y, ha="left", size=TITLE, weight="bold")
        for i, (line, colour) in enumerate(notes):
            figure.text(edge, 1 - (top + 21 + LINE * i) / height, line, color=colour)
    return figure


def _caption(parts: Sequence[str]) -> list[str]:
    """Lines that break between the parts, and within one only if it is too long."""
    lines: list[str] = []
    for part in parts:
        if lines and text_width(f"{lines[-1]}; {part}") <= _ROOM:
            lines[-1] += f"; {part}"
        else:
            lines += wrap(part, _ROOM)
    return lines


def _rows(panels: list[Encoded]) -> list[list[Encoded]]:
    """In twos, but a flow has a row to itself."""
    rows: list[list[Encoded]] = []
    for panel in panels:
        if rows and len(rows[-1]) == 1 and "Flow" not in (panel["kind"], rows[-1][0]["kind"]):
            rows[-1].append(panel)
        else:
            rows.append([panel])
    return rows
