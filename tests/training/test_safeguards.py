import numpy as np
import pytest

from rbmlib import fit
from rbmlib.training import exact
from rbmlib.training.data import as_data
from rbmlib.training.penalty import Penalty
from rbmlib.training.request import Request
from rbmlib.training.safeguards import ending_on_the_best
from tests.cases import T, questionnaire, random_rbm


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("units", [2, 3, 6])
@pytest.mark.parametrize("seed", range(3))
def test_no_pattern_is_lost_where_the_construction_has_room(units, seed):
    counts = {"0" * 8: 300, "01" * 4: 150, "1" * 8: 1}
    rbm = fit(counts, units, rng=seed)
    assert rbm.n_hidden == units
    assert np.exp(rbm.log_prob(list(counts))) * 451 == pytest.approx([300, 150, 1], rel=0.2)


def test_a_named_method_never_ends_on_a_construction():
    counts, seen = {"0" * 8: 300, "01" * 4: 150, "1" * 8: 1}, {None: [], "exact": []}
    for method, path in seen.items():
        fit(counts, 2, method=method, rng=0, callback=lambda _, rbm, path=path: path.append(rbm.W))
    np.testing.assert_equal(seen[None][:-1], seen["exact"])


@pytest.mark.parametrize("peak", [0, 2000, 5000])
def test_pcd_ends_on_the_best_model_that_it_looked_at(peak):
    good, bad = fit(T, 2, rng=0, steps=30), random_rbm(0, 3, 2)
    path = [(m.W, m.b, m.c) for m in (good if step == peak else bad for step in range(5001))]
    request = Request(as_data(T), 2, np.random.default_rng(0), None, None, None, Penalty(0))
    assert list(ending_on_the_best(iter(path), request))[-1] is path[peak]


@pytest.mark.slow
def test_more_units_are_no_worse_than_the_most_that_are_fitted_exactly(monkeypatch):
    rows = questionnaire(1000, kinds=8, questions=8)
    monkeypatch.setattr(exact, "QUICK_WORK", exact.work(as_data(rows), 6))
    for seed in range(2):
        six, seven = (fit(rows, m, rng=seed).log_prob(rows).mean() for m in (6, 7))
        assert seven > six - 0.01
