import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.linear_model import LogisticRegression

from rbmlib import DiscriminativeRBM, fit_conditional
from rbmlib.training.classifier import PenalisedLoss
from rbmlib.training.penalty import Penalty
from tests import oracle

X, XOR = oracle.states(2), [0, 1, 1, 0]


def test_the_loss_and_its_gradient_agree_with_the_oracle():
    rng = np.random.default_rng(0)
    x, y = rng.integers(2, size=(6, 3)), np.array([0, 2, 1, 2, 0, 0])
    loss, flat = PenalisedLoss(x, y, 2, Penalty(1e-3)), rng.normal(size=6 + 6 + 2 + 3)

    def expected(flat):
        W, V, c, d = loss.parts(flat)
        model = DiscriminativeRBM(W, V, c - W @ x.mean(axis=0), d)
        logs = [mp.log(oracle.exact_conditional(model, u)[k]) for u, k in zip(x, y, strict=True)]
        return -float(mp.fsum(logs)) / 6 + 1e-3 * ((flat - loss.anchor) ** 2).sum() / 2

    value, slope = loss(flat)
    assert value == pytest.approx(expected(flat))
    differences = [(expected(flat + d) - expected(flat - d)) / 2e-5 for d in 1e-5 * np.eye(17)]
    np.testing.assert_allclose(slope, differences, atol=1e-8)


@pytest.mark.parametrize("m", [2, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_defaults_learn_xor(m, seed):
    assert fit_conditional(X, XOR, m, rng=seed).predict_proba(X)[range(4), XOR].min() > 0.85


@pytest.mark.slow
def test_it_matches_logistic_regression_on_held_out_digits():
    digits, order = load_digits(), np.random.default_rng(0).permutation(1797)
    (x, new_x), (y, new_y) = (np.split(a[order], [1200]) for a in (digits.data >= 8, digits.target))
    ours = (fit_conditional(x, y, 24, rng=0).predict(new_x) == new_y).mean()
    assert ours >= LogisticRegression(max_iter=1000).fit(x, y).score(new_x, new_y)


@pytest.mark.parametrize("y", [np.array(XOR, bool), np.c_[XOR], pd.Series(XOR, dtype="Int64")])
def test_every_form_of_labels_gives_the_same_model(y):
    np.testing.assert_equal(fit_conditional(X, y, 1, rng=0).W, fit_conditional(X, XOR, 1, rng=0).W)


@pytest.mark.filterwarnings("error")
def test_no_units_give_the_labels_frequencies():
    found = fit_conditional(X, [0, 2, 2, 2], 0).predict_proba("01")
    assert found == pytest.approx([0.25, 0, 0.75], abs=0.01)
    assert fit_conditional(X, [0] * 4, 2, rng=0).predict("01") == 0


def test_labels_that_the_inputs_say_nothing_of_give_a_warning():
    with pytest.warns(UserWarning, match="stalled.*y belongs to X"):
        fit_conditional([*X, *X], [0] * 4 + [1] * 4, 2, rng=0)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([0, 1], "4 rows but y has shape"),
        (np.eye(2)[XOR], "argmax"),
        (list("abba"), "position 0 is 'a'.*np.unique"),
        ([-1, 1, 1, -1], "position 0 is -1"),
        ([0, 0.5, 1, 1], "position 1 is 0.5"),
        ([0, 1, np.nan, 1], "position 2 is nan"),
        ([0, 1, 1, 2024], "from 0 to 999"),
    ],
)
def test_bad_labels_are_named(y, message):
    with pytest.raises(ValueError, match=message):
        fit_conditional(X, y, 2)


@pytest.mark.slow
def test_noisy_labels_are_not_learnt_by_heart_unless_the_penalty_allows():
    rng = np.random.default_rng(0)
    x = rng.random((6500, 150)) < 0.3
    y = (rng.random(6500) < 0.3 + 0.3 * x[:, 0]).astype(int)

    def on_new_rows(n_hidden, **options):
        model = fit_conditional(x[:1500], y[:1500], n_hidden, rng=0, **options)
        return model.predict_log_proba(x[1500:])[range(5000), y[1500:]].mean()

    assert on_new_rows(12) > on_new_rows(0) > on_new_rows(12, penalty=2e-4) + 0.3


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine, load_digits])
@pytest.mark.filterwarnings("ignore")
@pytest.mark.slow
def test_on_few_rows_it_keeps_up_with_logistic_regression(load):
    x, y = load(return_X_y=True)
    x, y, behind = x > np.median(x, axis=0), y % 2, []
    for seed in range(8):
        few, new = np.split(np.random.default_rng(seed).permutation(len(y)), [35])
        models = fit_conditional(x[few], y[few], 8, rng=0), LogisticRegression().fit(x[few], y[few])
        ours, theirs = (m.predict_log_proba(x[new])[range(len(new)), y[new]].mean() for m in models)
        behind.append(theirs - ours)
    assert np.mean(behind) < 0.1


def test_every_input_with_mixed_labels_is_no_truth_table():
    x, y = np.tile(X, (4, 1)), [0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1]
    assert fit_conditional(x, y, 4, rng=0).predict_proba("00")[1] > 0.1


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (oracle.states(4)[:10], np.isin(range(10), [2, 3, 5, 7])),
        (oracle.states(4)[1:], oracle.states(4)[1:].sum(axis=1) % 2),
        (oracle.states(7)[::13], range(10)),
    ],
)
def test_a_table_with_inputs_missing_is_learnt_by_heart(x, y):
    np.testing.assert_array_equal(fit_conditional(x, y, 10, rng=0).predict(x), y)


def test_xor_is_found_among_other_inputs():
    x = np.random.default_rng(0).integers(2, size=(600, 10))
    y = x[:, 0] ^ x[:, 1]
    assert (fit_conditional(x[:200], y[:200], 4, rng=0).predict(x) == y).all()


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="penalty must be 0 or more"):
        fit_conditional(X, XOR, 2, penalty=-1)
