import numpy as np
import pytest

from rbmlib import Distribution, approximate, fit, kl
from rbmlib.training.data import as_data
from rbmlib.training.penalty import Penalty, gentle_penalty

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("penalty", [Penalty(0.3), Penalty(0.3, True), Penalty(0.3, True, 2)])
def test_the_slope_is_that_of_the_cost(penalty):
    w = np.array([-5, -0.5, 0, 1, 30])
    differences = [(penalty.cost(w + d) - penalty.cost(w - d)) / 2e-5 for d in 1e-5 * np.eye(5)]
    np.testing.assert_allclose(penalty.slope(w), differences, atol=1e-7)


@pytest.mark.parametrize(
    ("rare", "counts"), [("1" * 20 + "0" * 20, (990_000, 10_000)), ("1" * 8, (999, 1))]
)
def test_a_rare_pattern_keeps_its_mass(rare, counts):
    rbm = fit(dict(zip(["0" * len(rare), rare], counts, strict=True)), 2, rng=0)
    assert np.exp(rbm.log_prob(rare)) == pytest.approx(counts[1] / sum(counts), rel=0.2)


def test_one_hot_rows_are_learnt():
    assert kl(np.eye(30), fit(np.eye(30), 8, rng=0)) <= 0.05


@pytest.mark.parametrize("bits", [20, 100, 300])
def test_a_constructed_start_is_not_undone(bits):
    rows = np.random.default_rng(0).integers(2, size=(6, bits))
    assert kl(rows, fit(rows, 6, start=approximate(rows, eps=1e-3), rng=0)) < 1e-3


def test_seven_patterns_need_three_units():
    counts = {"0000": 5, "0011": 3, "0101": 2, "0110": 3, "1001": 1, "1110": 4, "1111": 2}
    assert np.median([kl(counts, fit(counts, 3, rng=seed)) for seed in range(3)]) < 0.01


def test_a_column_that_many_rows_never_turn_on_stays_off():
    rows = np.zeros((100_000, 200), bool)
    rows[:, :2] = np.random.default_rng(0).integers(2, size=(100_000, 2))
    assert fit(rows, 4, rng=0).sample(2000, rng=0)[:, 2:].any(axis=1).mean() < 0.01


def test_the_strength_follows_the_true_count_or_else_the_rarest_mass():
    patterns = ["0" * 100, "1" * 100]
    assert gentle_penalty(as_data(patterns * 5000)).strength == 1e-4
    assert gentle_penalty(as_data(Distribution(patterns, [9990, 10]))).strength == pytest.approx(
        1e-3
    )
