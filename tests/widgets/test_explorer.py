import json

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

from rbmlib.widgets import Bars, Curve, Curves, Edge, Explorer, Grid, Images, Network, Readouts
from rbmlib.widgets.encoding import tabulate


def echo(**values):
    return [Readouts(values)]


def shown(figure):
    return dict(figure.scene[0]["values"])


@pytest.mark.parametrize(
    ("control", "options", "last"),
    [
        (widgets.IntSlider(1, min=1, max=6, step=2), ["1", "3", "5"], 5),
        (widgets.FloatSlider(0, min=-0.3, max=0.1), ["−0.3", "−0.2", "−0.1", "0", "0.1"], 0.1),
        (widgets.FloatSlider(0.25, min=0, max=1, step=1), ["0", "0.25", "1"], 1),
        (widgets.FloatLogSlider(1, min=0, max=2, step=1), ["1", "10", "100"], 100),
        (widgets.SelectionSlider(options=[-np.inf, 2.0]), ["−∞", "2"], 2),
        (widgets.Dropdown(options=[("one", 1), ("two", 2)]), ["one", "two"], 2),
        (widgets.ToggleButtons(options=["00", "01"]), ["00", "01"], "01"),
        (widgets.Checkbox(), ["off", "on"], True),
    ],
)
def test_the_view_moves_each_kind_of_control(control, options, last):
    figure = Explorer(echo, x=control)
    assert figure.spec["controls"][0]["options"] == options
    figure.state = [len(options) - 1]
    assert control.value == shown(figure)["x"] == last


def test_python_moves_the_view_even_between_stops():
    figure = Explorer(echo, x=widgets.IntSlider(4, min=0, max=4, step=2))
    figure.controls["x"].value = 1
    control = figure.spec["controls"][0]
    assert shown(figure) == {"x": 1}
    assert control["options"][figure.state[0]] == "1"
    assert control["options"][control["start"]] == "4"


@pytest.mark.parametrize(
    ("control", "label"),
    [
        (widgets.IntSlider(10, min=0, max=10, step=3), "10"),
        (widgets.IntSlider(5, min=0, max=10, step=2), "5"),
        (widgets.FloatLogSlider(2, min=0, max=1, step=0.25), "2"),
        (widgets.FloatSlider(0.1 * 3, min=0, max=1), "0.3"),
    ],
)
def test_reset_returns_to_a_start_between_stops(control, label):
    (described,) = Explorer(echo, x=control).spec["controls"]
    assert described["options"][described["start"]] == label
    assert described["options"].count(label) == 1


def test_panels_take_the_forms_that_the_library_takes():
    table = pd.DataFrame([[0, 1], [1, 1]], dtype="Int64")
    panels = [Images(7, table, 2), Grid("g", table.index, table.columns, table, axes=("r", "c"))]
    images, grid = Explorer(lambda: panels).scene
    assert (images["title"], images["patterns"]) == ("7", ["01", "11"])
    assert (grid["rows"], grid["model"]) == (["0", "1"], [[0, 1], [1, 1]])


def test_a_failing_draw_is_shown_and_recovers():
    figure = Explorer(lambda x: echo(y=1 / x), x=widgets.IntSlider(1))
    figure.controls["x"].value = 0
    assert "ZeroDivisionError" in figure.error
    figure.controls["x"].value = 2
    assert (figure.error, shown(figure)) == ("", {"y": 0.5})


def test_a_table_stores_a_repeated_part_once():
    fixed = Bars("fixed", ["a", "b"], [0.125, 0.875])
    table = tabulate([fixed, *echo(x=x % 2)] for x in range(100))
    assert len(set(table["frames"])) == 2
    assert json.dumps(table).count("0.875") == 1


def test_a_page_refuses_too_many_frames(monkeypatch):
    monkeypatch.setenv("RBMLIB_STATIC_FIGURES", "1")
    figure = Explorer(echo, **{name: widgets.IntSlider() for name in "xyz"})
    with pytest.raises(ValueError, match="1,030,301 combinations"):
        figure._repr_mimebundle_()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Explorer(echo, x=(0, 1)), "'x' is of type tuple"),
        (lambda: Explorer(echo, x=widgets.Dropdown()), "no value"),
        (lambda: Explorer(echo, x=widgets.FloatSlider(step=0)), "needs a step"),
        (lambda: Explorer(lambda: 3), "list of panels"),
        (lambda: Explorer(lambda: [Bars("p", ["a"], [np.nan])]), "'p', model at position 0 is nan"),
        (lambda: Explorer(lambda: echo(x=np.nan)), "'x' holds a NaN"),
        (lambda: Bars("p", ["a"], None), "model is None"),
        (lambda: Readouts({"x": None}), "not a number or text"),
        (lambda: Readouts({"x": [1, 2]}), "not a number or text"),
        (lambda: Curves("p", "x", [0, 1], [], limits=(0, 1), points=(0, 1)), "points has shape"),
        (lambda: Curves("p", "x", [1e6, 1e6 + 1], [], limits=(0, 1)), "within 6 digits"),
        (lambda: Images("p", ["0x2"], 3), "only 0, 1"),
        (lambda: Explorer(lambda: [Bars("p", ["a"], ["tall"])]), "real number"),
        (lambda: Bars("p", ["a"], [1, 2]), r"model has shape \(2,\)"),
        (lambda: Bars("p", ["a"], [1], log=True), "positive"),
        (lambda: Curves("p", "x", [1, 0], [], limits=(0, 1)), "increasing"),
        (lambda: Curve("p", [1], "red"), "style"),
        (lambda: Grid("p", ["a"], ["b"], [1], axes=("", "")), "shape"),
        (lambda: Images("p", ["011"], 2), "rows of 2"),
        (lambda: Network("p", [], [Edge(0, 1)]), "does not have"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_the_view_is_told_what_a_control_forbids():
    control = widgets.IntSlider(1, max=2, continuous_update=False)
    figure = Explorer(echo, x=control)
    control.disabled = True
    (described,) = figure.spec["controls"]
    assert (described["disabled"], described["continuous"]) == (True, False)
