"""Every stop of every figure in the book: its values lie on their axes, or are marked."""

import numpy as np
import pytest

from rbmlib.widgets.still import slide
from tests.browser.site import CHAPTER_PAGES, live_figures
from tests.browser.stored import stored_figures, unpack
from tests.figures.axes import cut_off, marks_needed

# Whether each triangle's tip lies above its base.
_POINT_UP = "paths => paths.map(path => path.getAttribute('d').endsWith('-7z'))"


def distinct_panels(figure):
    """Each with its place in the scene, and a frame in which it is seen."""
    pool = figure["pool"]
    places = {
        position: (index, frame)
        for frame, scene in enumerate(figure["frames"])
        for index, position in enumerate(pool[scene]["l"])
    }
    return [(unpack(pool, position), *place) for position, place in places.items()]


@pytest.mark.parametrize("name", CHAPTER_PAGES[1:])
def test_a_value_that_leaves_its_axis_is_marked_in_the_page_and_on_a_slide(site, visit, name):
    cases = {}  # one setting for each way in which a panel's values leave
    for number, figure in enumerate(stored_figures(site / name)):
        for panel, index, frame in distinct_panels(figure):
            assert not cut_off(panel), panel["title"]
            if any(needed := marks_needed(panel)):
                sizes = [len(control["options"]) for control in figure["spec"]["controls"]]
                cases[number, index, needed] = panel, np.unravel_index(frame, sizes)

    page = cases and visit(site / name)
    for (number, index, needed), (panel, state) in cases.items():
        figure = live_figures(page)[number]
        for box, position in zip(figure.locator(".rbm-control").all(), state, strict=True):
            if box.locator("select").count():
                box.locator("select").select_option(index=int(position))
            elif box.locator("input").count():
                box.locator("input").fill(str(position))
            else:
                box.locator("button").nth(int(position)).click()
        paths = figure.locator(".rbm-panel").nth(index).locator(".rbm-beyond path")
        in_page = paths.evaluate_all(_POINT_UP)
        on_slide = [line.get_marker() for line in slide("", [panel], [], 0).axes[0].lines]
        for found in [map(in_page.count, (True, False)), map(on_slide.count, "^v")]:
            assert np.greater_equal(list(found), needed).all(), (panel["title"], state)
