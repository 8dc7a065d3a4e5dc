"""Figures as matplotlib figures, read back through matplotlib's own objects."""

import base64
import io
import subprocess
import sys

import ipywidgets as widgets
import matplotlib
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from rbmlib import RBM, construct, figures
from rbmlib.widgets import Bars, Curve, Curves, Explorer, Workbench, live
from rbmlib.widgets.wording import brief, written
from tests import oracle
from tests.cases import T, random_target
from tests.figures import gallery
from tests.project import ROOT
from tests.widgets.pictures import assert_legible, texts
from tools.refresh import refresh


def model_bars(figure):
    (ax,) = (ax for ax in figure.axes if ax.get_title().startswith("Probability"))
    labels = [label.get_text() for label in ax.get_xticklabels()]
    return dict(zip(labels, (bar.get_height() for bar in ax.containers[-2]), strict=True))


@pytest.mark.parametrize("name", gallery.NAMES)
def test_every_figure_has_a_legible_still_that_is_all_vector(name):
    live_figure = gallery.make(name)
    figure = live_figure.plot()
    assert isinstance(figure, Figure)
    assert live_figure.spec["title"] in texts(figure)
    assert_legible(figure)
    assert not figure.findobj(lambda artist: artist.get_rasterized())
    assert not any(ax.images for ax in figure.axes)


def test_the_flow_stacks_each_stage_beside_the_target():
    (ax, *_) = figures.staircase().plot(lam1=2.5, a=13).axes
    rbm, order = construct(T, a=13, lam1=2.5), [1, 2, 4, 7, 0, 3, 5, 6]
    stages = [oracle.marginal(RBM(rbm.W[:m], rbm.b, rbm.c[:m]))[order] for m in range(5)]
    middles = [np.cumsum(shares) - shares / 2 for shares in [*stages, T.masses]]
    drawn = [block.get_center()[1] for block in ax.patches]
    assert drawn == pytest.approx(np.concatenate(middles), abs=1e-5)


@pytest.mark.parametrize("n", [1, 4, 5])
def test_the_stills_of_a_readers_own_target_are_legible(n):
    target = random_target(n, n)
    assert_legible(figures.staircase(target).plot())
    assert_legible(figures.one_after_another(target).plot(units=0))


def test_a_pdf_holds_no_bitmap():
    gallery.make("image_sets").plot().savefig(pdf := io.BytesIO(), format="pdf")
    assert b"/Subtype /Image" not in pdf.getvalue()


def test_values_between_stops_are_drawn_and_no_control_moves():
    figure = figures.staircase()
    before = figure.state, figure.spec, figure.scene
    still = figure.plot(lam1=2.5, a=13)
    p = oracle.marginal(construct(T, a=13, lam1=2.5))
    assert model_bars(still) == pytest.approx({f"{v:03b}": p[v] for v in range(8)}, rel=1e-5)
    assert any("λ₁ = 2.5; sharpness a = 13" in text for text in texts(still))
    assert (figure.state, figure.spec, figure.scene) == before
    assert figure.controls["lam1"].value == 1


def test_the_workbench_is_drawn_as_it_stands():
    bench = Workbench({"01": 1, "10": 3})
    bench.state = bench.state | {"units": [{"pattern": 1, "lam": 2}], "a": 4}
    assert list(model_bars(bench.plot()).values()) == pytest.approx(
        oracle.marginal(bench.rbm), rel=1e-5
    )


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"lam": 1}, "no control named 'lam'. Its controls are: preset, view, units, lam1, a"),
        ({"units": 2.5}, "whole number from 0 to 4"),
        ({"a": 41}, "number from 2 to 40"),
        ({"a": np.nan}, "number from 2 to 40"),
        ({"a": [2, 4]}, "number from 2 to 40"),
        ({"view": "log"}, "one of 'probability', 'log score'"),
    ],
)
def test_a_value_that_no_control_has_is_refused(values, message):
    with pytest.raises(ValueError, match=message):
        figures.staircase().plot(**values)


def test_a_choice_goes_by_value_or_by_label_and_reads_well():
    figure = figures.gray_code()
    assert texts(figure.plot(beta=1)) == texts(figure.plot(beta="two"))
    assert "target: D = 3" in texts(gallery.make("error_by_size").plot())


def test_a_lecturers_own_figure_keeps_its_dollars_and_marks_what_leaves_the_axis():
    label = r"$5 or \frac{$"

    def own(choice):
        curve = Curve(label, [0.5, -np.inf, 0.5])
        return [
            Bars(label, [label, "b"], [2.5, 0.5], target=[1, np.inf], names={"model": label}),
            Curves(label, label, [0, 1, 2], [curve], limits=(0, 1), points=[(2, 9)]),
        ]

    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):  # her own settings
        figure = Explorer(own, choice=widgets.Dropdown(options=[label])).plot()
    assert_legible(figure)
    assert {label, "2.5", "∞", "−∞", "9"} <= set(texts(figure))


def test_a_half_rounds_away_from_zero_as_in_the_view():
    assert brief(0.125) == brief(0.12499999999999997) == "0.13"
    assert written(-0.0625, 2) == "−0.063"


def test_only_plot_needs_matplotlib():
    script = """
import sys, rbmlib
from rbmlib import figures
figure = figures.dbn_layers()
assert "matplotlib" not in sys.modules
sys.modules["matplotlib"] = None
figure._ipython_display_()
figure.plot()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert "pip install matplotlib" in done.stderr.splitlines()[-1]


def test_a_displayed_figure_passes_on_its_metadata_and_brings_its_still(monkeypatch):
    shown, colab = [], {"colab": "widget manager"}
    monkeypatch.setattr(live, "display", lambda data, metadata, **_: shown.append((data, metadata)))
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: colab)
    for stills in "110":
        monkeypatch.setenv(live.STILLS, stills)
        figures.dbn_layers()._ipython_display_()
    assert shown[0][1] == colab
    first, second, third = (data.get("image/png") for data, _ in shown[1::2])
    assert first == second != third is None


@pytest.mark.slow
def test_refresh_stores_one_small_still_and_no_widget(tmp_path, monkeypatch):
    monkeypatch.setenv(live.STILLS, "1")
    cell = nbformat.v4.new_code_cell("from rbmlib import figures\nprint(1)\nfigures.staircase()")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := tmp_path / "chapter.ipynb")
    refresh(path)
    printed, still = nbformat.read(path, 4).cells[0].outputs
    assert (printed.text, sorted(still.data)) == ("1\n", ["image/png", "text/plain"])
    assert Image.open(io.BytesIO(base64.b64decode(still.data["image/png"]))).width > 1000
    assert path.stat().st_size < 100_000
