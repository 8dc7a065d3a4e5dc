import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.neural_network import BernoulliRBM

from rbmlib import (
    RBM,
    Distribution,
    all_states,
    approximate,
    approximate_pairwise,
    approximate_symmetric,
    estimate_log_partition,
    fit,
)
from rbmlib.distribution import as_distribution
from rbmlib.inference.annealing import Estimate, Verdict, _combined, anneal
from tests import oracle
from tests.cases import T, noisy_copies, questionnaire, random_rbm, side_by_side

DIGITS = load_digits().data >= 8


def annealed(rbm, data=None, *, rng=0, steps):
    """By the chains, even where a sum would be cheaper."""
    rng = np.random.default_rng(rng)
    v = np.zeros((0, rbm.n_visible)) if data is None else as_distribution(data).sample(400, rng=rng)
    return anneal(rbm, v, 100, steps, rng)


@pytest.mark.parametrize(("method", "m"), [("exact", 10), ("pcd", 20), ("cd", 12)])
@pytest.mark.slow
def test_it_agrees_with_enumeration_on_trained_models(method, m):
    rbm = fit(DIGITS, m, method=method, rng=0, steps=1000)
    value, error, fault, _ = annealed(rbm, steps=1000)
    assert not fault
    assert abs(value - rbm.log_partition()) < min(3 * error, 0.2)
    assert error < 0.35


def test_a_sum_is_taken_where_it_is_less_work():
    rbm = approximate_symmetric(np.arange(21) % 2, eps=1e-6)
    estimate = estimate_log_partition(rbm, rng=4)
    assert estimate.value == rbm.log_partition() == pytest.approx(29.065, abs=1e-3)
    assert estimate.standard_error < 1e-9
    assert estimate.log_prob("1" + "0" * 19) == pytest.approx(rbm.log_prob("1" + "0" * 19))


def test_it_reaches_past_enumeration():
    # Ten independent copies of one small RBM have ten times its log Z.
    part = random_rbm(0, 5, 4)
    whole = side_by_side(*[part] * 10)
    estimate = estimate_log_partition(whole, rng=0, steps=1000)
    exact = 10 * np.log(oracle.joint_weights(part).sum())
    assert abs(estimate.value - exact) < 4 * estimate.standard_error < 0.2


def test_the_standard_error_is_the_size_of_the_error():
    rbm = random_rbm(0, 16, 16, 0.25).add_unit(np.ones(16), -np.inf)  # far too many states to see
    exact = rbm.log_partition()
    estimates = [annealed(rbm, rng=seed, steps=30) for seed in range(100)]
    scores = [(estimate.value - exact) / estimate.error for estimate in estimates]
    assert abs(np.mean(scores)) < 0.3
    assert 0.7 < np.std(scores) < 1.2  # the highest run widens the error a little


def test_a_model_with_no_units_and_a_single_pattern():
    estimate = estimate_log_partition(RBM.uniform(50), rng=0, steps=1000)
    assert estimate.log_prob("01" * 25) == pytest.approx(-50 * np.log(2), abs=0.02)


def test_too_few_steps_are_refused():
    with pytest.raises(ArithmeticError, match=r"degenerated.*raise steps above 10"):
        estimate_log_partition(random_rbm(0, 200, 200, 3), rng=0, steps=10)


def test_a_seed_fixes_the_estimate():
    rbm = random_rbm(0, 40, 40, 0.05)
    values = [estimate_log_partition(rbm, rng=seed, steps=50).value for seed in (1, 1, 2)]
    assert values[0] == values[1] != values[2]


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="rbm must be of type RBM"):
        estimate_log_partition(T)
    with pytest.raises(ValueError, match=r"chains.*at least 2"):
        estimate_log_partition(RBM.uniform(1), chains=1)
    with pytest.raises(ValueError, match="steps"):
        estimate_log_partition(RBM.uniform(1), steps=0)


def test_probabilities_that_add_up_to_more_than_one_are_refused():
    rbm = approximate(Distribution.from_samples(DIGITS[:12]), eps=1e-3)
    estimate = Estimate(64 * np.log(2), 0.01, rbm)  # as if no chain had found an image
    with pytest.raises(ArithmeticError, match="more than 1"):
        estimate.log_prob(DIGITS[:12])


def test_a_repeated_pattern_counts_once_towards_that_sum():
    estimate = estimate_log_partition(random_rbm(0, 3, 2), rng=0, steps=200)
    assert np.exp(estimate.log_prob(np.tile(all_states(3), (5, 1)))).sum() == pytest.approx(5, 0.05)


def by_scikit_learn(X, m):
    """Its plain PCD leaves the modes' masses far from the data's."""
    return RBM.from_sklearn(BernoulliRBM(m, learning_rate=0.05, random_state=0).fit(X))


@pytest.mark.parametrize(
    ("X", "train"),
    [
        (noisy_copies(), lambda X: fit(X, 8, method="pcd", rng=0, steps=2000)),
        (noisy_copies(), lambda X: by_scikit_learn(X, 8)),
        (questionnaire(1000), lambda X: by_scikit_learn(X, 16)),
        (DIGITS, lambda X: fit(X, 10, rng=0, steps=50)),
        (DIGITS[:12], lambda X: approximate(Distribution.from_samples(X), eps=1e-3)),
    ],
    ids=["prototypes", "prototypes, collapsed", "one-hot, collapsed", "digits", "constructed"],
)
@pytest.mark.slow
def test_it_finds_modes_that_are_far_apart_with_data_and_without(X, train):
    rbm = train(X)
    for data in (X, X[:1], None):
        value, error, _, _ = annealed(rbm, data, steps=800)
        assert abs(value - rbm.log_partition()) < 3 * error < 1


def test_it_finds_a_pattern_that_turns_its_unit_off():
    rbm = approximate(Distribution.from_samples(DIGITS[:12]), eps=1e-3)
    twin = RBM(-rbm.W, rbm.b + rbm.W.sum(axis=0), -rbm.c)
    value, error, _, _ = annealed(twin, steps=800)
    assert abs(value - twin.log_partition()) < 3 * error < 1


def test_data_may_be_a_distribution_that_the_model_does_not_fit():
    part = random_rbm(0, 4, 4, 0.5)
    rbm = side_by_side(*[part] * 10).add_unit(np.ones(40), -np.inf)
    estimate = estimate_log_partition(rbm, data=np.eye(40), rng=0, steps=300)
    assert abs(estimate.value - 10 * part.log_partition()) < 3 * estimate.standard_error < 0.2
    with pytest.raises(ValueError, match="data has 2 bits but the model has 40"):
        estimate_log_partition(rbm, data=["01"])


@pytest.mark.parametrize(("rows", "bits"), [(20, 30), (40, 12), (14, 14), (6, 200)])
def test_the_two_layers_are_treated_alike(rows, bits):
    patterns = np.random.default_rng(0).integers(2, size=(rows, bits))
    rbm = approximate(patterns, eps=1e-3)
    exact = (bits + 1) * np.log(2) - np.log(1e-3)  # the proof's M, which the rest adds ε to
    for model in (rbm, rbm.transposed()):
        assert abs(annealed(model, steps=1000).value - exact) < 0.01


def test_more_modes_than_any_search_could_find_are_counted():
    # Each of 30 units ties 12 bits together, and all 2^30 settings weigh the same.
    tie = RBM([[15] * 12], [-7.5] * 12, [-90])
    estimate = estimate_log_partition(side_by_side(*[tie] * 30), rng=0, steps=100)
    assert abs(estimate.value - 30 * tie.log_partition()) < 3 * estimate.standard_error < 1


@pytest.mark.slow
def test_narrow_modes_are_counted_beside_more_states_than_a_search_can_see():
    narrow = approximate(np.random.default_rng(0).integers(2, size=(6, 60)), eps=1e-3)
    easy = random_rbm(0, 5, 4)
    estimate = estimate_log_partition(side_by_side(narrow, *[easy] * 8), rng=0)
    exact = narrow.log_partition() + 8 * easy.log_partition()
    assert abs(estimate.value - exact) < 3 * estimate.standard_error < 1


def test_what_chains_cannot_cross_is_refused_whatever_the_seed():
    J = 0.6 * (np.eye(160, k=1) * (np.arange(160) % 4 > 0) + np.eye(160, k=4))
    strips = [approximate_pairwise(4 * J, -2 * (J + J.T).sum(1), eps=eps) for eps in (1e-3, 1)]
    counts = approximate_symmetric(np.isin(range(61), [3, 30]), eps=1e-3)
    smooth = approximate_symmetric(np.ones(61), eps=1)  # its hinges are soft, but not its gates
    others = approximate(DIGITS[:40], eps=0.1), random_rbm(0, 200, 200, 1e14)
    for rbm in (*strips, counts, counts.transposed(), smooth, *others):
        with pytest.raises(ArithmeticError, match=r"weight past ±18.*log_partition"):
            estimate_log_partition(rbm)


def run(value, error, fault=""):
    return Verdict(value, error, fault, None)


@pytest.mark.parametrize("other", [run(5, 0.5, "failed"), run(1, 0.1)])
def test_no_run_is_trusted_that_failed_or_is_below_a_failed_one(other):
    assert _combined(run(5, 0.1, "failed"), other).fault == "failed"


def test_a_run_that_falls_short_is_left_out_and_the_highest_widens_the_error():
    assert _combined(run(1, 0.1), run(5, 0.1))[:3] == (5, pytest.approx(0.1), "")
    value, error, _, _ = _combined(run(5.5, 0.5, "failed"), run(5, 0.01))
    assert (value, error) == pytest.approx((5, 0.5), abs=1e-3)
