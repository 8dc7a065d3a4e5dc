import json
from types import SimpleNamespace

import numpy as np
import pytest

from rbmlib import RBM, Distribution
from rbmlib.widgets import Workbench, workbench
from tests import oracle
from tests.cases import T
from tests.widgets.pictures import assert_legible, texts


def test_it_returns_what_the_reader_built():
    bench = Workbench(T)
    np.testing.assert_allclose(bench.target.probabilities(), T.probabilities())
    bench.state = {"target": [1] + [0] * 7, "units": [{"pattern": 3, "lam": 2}], "a": 4}
    assert (bench.rbm.W.tolist(), bench.rbm.c.tolist()) == ([[-2, 2, 2]], [-2])
    assert bench.target.support.tolist() == [[0, 0, 0]]


def test_a_links_machine_may_have_other_bits_than_the_named_ones():
    bench = Workbench(Distribution(["01", "10"], [1, 3], names=["rain", "sun"]))
    assert bench.rbm.names == bench.target.names == ("rain", "sun")
    bench.state = {"target": [1] + [0] * 7, "units": [{"pattern": 3, "lam": 2}], "a": 4}
    assert (bench.rbm.W.tolist(), bench.rbm.names) == ([[-2, 2, 2]], None)


@pytest.fixture
def run_cell(monkeypatch):
    """Make a workbench as a notebook's cell does. ``built`` is what its view then reports."""
    shown = {}

    def run(cell, target, **built):
        kept = {"rbm_workbench": {"shown": json.dumps(shown.setdefault(cell, []))}}
        shell = SimpleNamespace(parent_header={"metadata": {"cellId": cell, **kept}})
        monkeypatch.setattr(workbench, "get_ipython", lambda: shell if cell else None)
        bench = Workbench(target)
        if built:
            bench._handle_custom_msg({"state": bench.state | built}, [])
            shown[cell].insert(0, {"start": bench.spec["start"]["target"], "state": bench.state})
        return bench

    return run


BUILT = {"units": [{"pattern": 1, "lam": 2}, {"pattern": 0, "lam": 3}], "a": 4}
BIASES = [0, 3]  # of those units, on three bits
OTHER = {"000": 5, "111": 1}


def test_a_cell_that_runs_again_has_her_machine_and_no_other_code_does(run_cell):
    assert run_cell("a", T, **BUILT).rbm.c.tolist() == BIASES
    assert run_cell("a", T).rbm.c.tolist() == BIASES
    run_cell("", T, **BUILT)
    assert [run_cell(cell, T).rbm.n_hidden for cell in ("b", "")] == [1, 1]


def test_her_units_follow_a_changed_target_and_each_target_keeps_its_machine(run_cell):
    run_cell("a", T, **BUILT)
    changed = run_cell("a", OTHER)
    assert changed.rbm.c.tolist() == BIASES
    assert changed.target.masses.tolist() == pytest.approx([5 / 6, 1 / 6])
    run_cell("a", OTHER, units=[])
    assert run_cell("a", {"0110": 1}).rbm.W.tolist() == [[-4, 4, 4, -4]]
    assert [run_cell("a", target).rbm.n_hidden for target in (T, OTHER)] == [2, 0]


def test_the_opening_unit_is_not_carried_to_another_target(run_cell):
    run_cell("a", T, a=8)
    assert run_cell("a", OTHER).rbm.W.tolist() == [[-4, -4, -4]]


def test_showing_a_workbench_again_does_not_take_it_back():
    bench = Workbench(T)
    bench.resume([])
    bench.resume([{"start": bench.state["target"], "state": bench.state | BUILT}])
    assert bench.rbm.n_hidden == 1


def test_its_slides_build_up_on_axes_that_stay_still():
    bench = Workbench(T)
    bench.state = state = bench.state | BUILT
    frames = set()
    for m in range(3):
        slide = bench.slide(0, units=m, a=6)
        rbm = RBM([[-3, -3, 3], [-3, -3, -3]], [0, 0, 0], [-1, 3])
        expected = oracle.marginal(RBM(rbm.W[:m], rbm.b, rbm.c[:m]))
        (ax,) = (ax for ax in slide.axes if ax.containers)
        assert [bar.get_height() for bar in ax.containers[-2]] == pytest.approx(expected, rel=1e-5)
        frames.add((ax.get_ylim(), ax.get_position().bounds))
    assert (len(frames), bench.state) == (1, state)
    whole = bench.slide(units=1)
    assert assert_legible(whole) >= 14
    assert "The RBM: 1 hidden unit" in texts(whole)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"units": 2}, "from 0 to 1"),
        ({"units": 0.5}, "whole number"),
        ({"a": np.nan}, "from 0 to 40"),
        ({"a": "8"}, "from 0 to 40"),
        ({"lam": 1}, "controls are: units, a"),
    ],
)
def test_a_slide_refuses_what_the_workbench_has_not(values, message):
    with pytest.raises(ValueError, match=message):
        Workbench(T).slide(**values)


def test_a_wide_target_is_refused():
    with pytest.raises(ValueError, match="5 bits"):
        Workbench(Distribution.from_dict({"01101": 1}))
