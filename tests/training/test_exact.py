import numpy as np
import pytest

from rbmlib import RBM, Distribution, TooLargeError, fit, kl
from rbmlib.training import blanks
from rbmlib.training.data import as_data
from rbmlib.training.exact import PenalisedLoss
from rbmlib.training.penalty import Penalty
from tests import oracle
from tests.cases import T, random_rbm, random_target
from tests.training.differences import finite_differences, flatten


@pytest.mark.parametrize("share", [0, 0.3, 0.8])
@pytest.mark.parametrize("by_h", [False, True])
@pytest.mark.parametrize(("n", "m"), [(1, 0), (1, 2), (4, 1), (3, 4), (5, 3)])
def test_the_gradient_is_that_of_a_naive_sum_over_the_completions(n, m, by_h, share, monkeypatch):
    monkeypatch.setattr(blanks, "plan", lambda gaps, m: (0, by_h & (gaps > 1)))
    rbm, rng = random_rbm(0, n, m), np.random.default_rng(0)
    rows = np.where(rng.random((40, n)) < share, np.nan, rng.integers(2, size=(40, n)))
    weights = rng.exponential(size=40)
    agree = ((oracle.states(n) == rows[:, None]) | np.isnan(rows[:, None])).all(axis=2)

    def cross_entropy(model):
        return -np.average(np.log(agree @ oracle.marginal(model)), weights=weights)

    loss, *gradient = PenalisedLoss(as_data(rows, weights), m, Penalty(0)).of(rbm.W, rbm.b, rbm.c)
    assert loss == pytest.approx(cross_entropy(rbm))
    expected = finite_differences(cross_entropy, rbm)
    np.testing.assert_allclose(flatten(*gradient), expected, atol=1e-8)


def test_it_recovers_a_distribution_that_an_rbm_made():
    target = Distribution.from_table(oracle.marginal(random_rbm(0, 7, 3, scale=1.5)))
    assert kl(target, fit(target, 0, method="exact", rng=0)) > 0.02
    assert kl(target, fit(target, 5, method="exact", rng=0)) < 1e-3


def test_the_penalty_is_light_on_a_small_target():
    assert kl(T, fit(T, 4, method="exact", rng=0)) < 0.02


def test_the_limit_is_named():
    with pytest.raises(TooLargeError, match=r'2\^31 states.*method="pcd"'):
        fit(np.eye(40), 31, method="exact")


def test_the_penalised_gradient_agrees_with_the_oracle():
    rbm, target = random_rbm(0, 4, 3), random_target(0, 4)
    loss = PenalisedLoss(as_data(target), 3, Penalty(0.3))
    mean = target.probabilities() @ oracle.states(4)

    def expected(centred):  # an RBM only as a holder of the centred parameters
        W, b, c = centred.W, centred.b, centred.c
        model = RBM(W, b - W.sum(axis=0) / 2, c - W @ mean)
        distance = ((flatten(W, b, c) - loss.anchor) ** 2).sum()
        return -target.probabilities() @ np.log(oracle.marginal(model)) + 0.15 * distance

    value, slope = loss(flatten(rbm.W, rbm.b, rbm.c))
    assert value == pytest.approx(expected(rbm))
    np.testing.assert_allclose(slope, finite_differences(expected, rbm), atol=1e-8)
    assert loss.anchor[12:16] == pytest.approx(np.log(mean / (1 - mean)), abs=0.05)


def test_units_added_with_no_weights_are_trained():
    target = random_target(0, 5)
    grown = small = fit(target, 1, rng=0)
    for _ in range(5):
        grown = grown.add_unit([0] * 5, 0)
    assert kl(target, fit(target, 6, start=grown, rng=0)) < kl(target, small) / 3
