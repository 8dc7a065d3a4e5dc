"""Reading a still or a slide back through matplotlib's own objects."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def assert_legible(figure):
    """No text leaves the page or lies on another. Returns the size of the smallest."""
    canvas, drawn = FigureCanvasAgg(figure), []
    with pytest.MonkeyPatch.context() as patch:
        draw = Text.draw
        patch.setattr(Text, "draw", lambda text, r: (drawn.append(text), draw(text, r)))
        canvas.draw()
    shown = [text for text in drawn if text.get_visible() and text.get_text()]
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-1.5)) for text in shown]
    for text, box in boxes:
        assert all(figure.bbox.contains(*corner) for corner in box.corners()), text
    assert not [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
    return min(text.get_fontsize() for text in shown)
