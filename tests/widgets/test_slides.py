"""Figures as 16:9 slides."""

import numpy as np
import pytest
from matplotlib.text import Text

from rbmlib import construct, figures
from rbmlib.widgets import Bars, Curve, Curves, Explorer, Grid, Images, Readouts
from tests import oracle
from tests.cases import T, random_rbm, random_target
from tests.figures import gallery
from tests.widgets.pictures import assert_legible, texts

# These choose what is measured, or on how large a table, so they may change what an axis spans.
_SUBJECTS = {"preset", "view", "of", "D"}


def places(slide):
    return np.array([ax.get_position().bounds for ax in slide.axes])


def limits(slide):
    """Of all the axes but a scale of colours, which is a key."""
    return [(ax.get_xlim(), ax.get_ylim()) for ax in slide.axes if ax.get_position().height > 0.05]


@pytest.mark.parametrize("name", [name for name in gallery.NAMES if name != "workbench"])
def test_every_figure_is_a_legible_slide_whose_axes_stay_still(name):
    figure = gallery.make(name)
    opening = figure.slide()
    assert tuple(opening.get_size_inches()) == pytest.approx((7.5 * 16 / 9, 7.5))
    assert assert_legible(opening) >= 14
    figure.state = [
        at if control["name"] in _SUBJECTS else 0 if at else len(control["options"]) - 1
        for control, at in zip(figure.spec["controls"], figure.state, strict=True)
    ]
    moved = figure.slide()
    assert places(moved) == pytest.approx(places(opening))
    assert limits(moved) == limits(opening)


def test_one_panel_has_its_own_title_numbers_and_settings():
    figure = figures.staircase()
    slide = figure.slide(np.int64(1), lam1=2.5, a=13)
    (ax,) = slide.axes
    p = oracle.marginal(construct(T, a=13, lam1=2.5))
    assert [bar.get_height() for bar in ax.containers[1]] == pytest.approx(
        p[[1, 2, 4, 7, 0, 3, 5, 6]], rel=1e-5
    )
    title, foot = (text.get_text() for text in slide.texts)
    assert (title, "= 2.5" in foot, "sharpness a = 13" in foot) == ("Probability", True, True)
    assert ax.get_position().width > 0.85
    assert figure.controls["lam1"].value == 1


def test_the_whole_scene_runs_across_under_its_read_outs_in_every_view():
    figure = figures.staircase()
    first, *others = (figure.slide(view=view) for view in figure.controls["view"].options)
    lefts, feet, widths, heights = places(first).T
    assert (lefts[1:] > (lefts + widths)[:-1]).all()
    assert min(text.get_position()[1] for text in first.texts[:-1]) > max(feet + heights)
    assert {"KL of this RBM", "0.1082"} <= set(texts(first))
    for other in others:
        assert places(other) == pytest.approx(places(first))


@pytest.mark.parametrize("n", [1, 5])
def test_the_slides_of_a_lecturers_own_target_are_legible(n):
    assert_legible(figures.staircase(random_target(n, n)).slide(view="log score"))


def test_every_bar_of_four_bits_is_labelled():
    slide = figures.staircase(random_target(4, 4)).slide()
    assert len(slide.axes[1].get_xticklabels()) == 16
    assert assert_legible(slide) >= 14


def test_a_mark_off_the_axis_is_explained_where_there_is_one():
    assert "off the axis" in figures.kl_dip().slide(1).texts[-1].get_text()
    assert "off the axis" not in figures.kl_dip().slide(0).texts[-1].get_text()


def test_a_long_key_takes_room_from_the_axes_and_a_slide_keeps_the_sheets_dashes():
    curves = [Curve(f"the run with seed {i}", [i, 9 - i], "theory") for i in range(9)]
    figure = Explorer(lambda: [Curves("Runs", "x", [0, 1], curves, limits=(0, 9))])
    slide, sheet = figure.slide(0), figure.plot()
    assert assert_legible(slide) >= 14
    large, small = (each.axes[0].lines[0] for each in (slide, sheet))
    assert large.get_linewidth() / small.get_linewidth() == pytest.approx(14 / 8)
    assert large._dash_pattern[1] == pytest.approx(np.multiply(small._dash_pattern[1], 14 / 8))


def test_read_outs_alone_make_a_slide():
    slide = Explorer(lambda: [Readouts({f"number {i}": i for i in range(6)})]).slide()
    assert assert_legible(slide) >= 14
    assert len(slide.findobj(Text)) == 13


def test_bars_rise_from_their_base_and_are_marked_under_a_logarithmic_floor():
    scene = [
        Bars("Raised", "ab", [0, 1], limits=(-1, 2), base=-1),
        Bars("Tiny", "ab", [0.5, 3e-9], limits=(1e-3, 1), log=True),
    ]
    raised, tiny = Explorer(lambda: scene).slide().axes
    assert [(bar.get_y(), bar.get_height()) for bar in raised.patches] == [(-1, 1), (-1, 2)]
    assert [(line.get_marker(), *line.get_xdata()) for line in tiny.lines] == [("v", 1)]


@pytest.mark.parametrize("panel", [3, -1, 1.0, True, "Probability"])
def test_a_panel_that_is_not_there_is_refused_with_those_that_are(panel):
    with pytest.raises(ValueError, match="0 for 'Where the mass goes', 1 for 'Probability', 2 for"):
        figures.staircase().slide(panel)


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ([Bars("p", "a", [1])] * 5, "5 panels, and a slide has room for 4"),
        ([Grid("Tall", range(40), "ab", np.ones((40, 2)), axes=("x", "y"))], "'Tall' does not fit"),
        ([Images("Many", random_rbm(0, 16, 300).W, 4, signed=True)], "'Many' does not fit"),
    ],
)
def test_what_would_not_fit_is_refused(scene, message):
    with pytest.raises(ValueError, match=message):
        Explorer(lambda: scene).slide()
