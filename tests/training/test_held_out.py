from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from rbmlib import Distribution, TooLargeError, fit, kl
from rbmlib.training.data import as_data
from rbmlib.training.held_out import is_small_sample
from tests.cases import T, parity

pytestmark = pytest.mark.filterwarnings("error")

DIGITS = np.random.default_rng(0).permutation(load_digits().data >= 8)


def answers(questions):
    """2,000 people of three kinds."""
    rng = np.random.default_rng(1)
    kinds = rng.beta(0.6, 0.6, (3, questions))
    return rng.random((2000, questions)) < kinds[rng.integers(3, size=2000)]


SOURCES = {
    "4 questions": answers(4),
    "6 questions": answers(6),
    "16 questions": answers(16),
    "digits": DIGITS,
    "coins": np.random.default_rng(0).integers(2, size=(2000, 30)),
}


@pytest.mark.parametrize("size", [30, 120])
@pytest.mark.parametrize("rows", SOURCES.values(), ids=SOURCES)
@pytest.mark.slow
def test_the_default_is_within_a_nat_of_the_best_fixed_penalty(rows, size):
    train, test = np.split(rows, [size])
    with pytest.MonkeyPatch.context() as patch:  # the heaviest penalties rightly stall
        patch.setattr("rbmlib.training.fit.warn", lambda message: None)
        fixed = [fit(train, 6, penalty=p, steps=80, rng=0) for p in (0.3, 0.03, 0.01, 0.003)]
    best = max(rbm.log_prob(test).mean() for rbm in fixed)
    assert fit(train, 6, rng=0).log_prob(test).mean() > best - 1


def test_repeating_a_row_moves_the_model_little():
    train, test = np.split(DIGITS, [60])
    scores = [
        fit(rows, 6, rng=0).log_prob(test).mean() for rows in (train, [*train, *[train[0]] * 4])
    ]
    assert abs(scores[0] - scores[1]) < 0.7
    assert min(scores) > fit(train, 0).log_prob(test).mean() + 2


def test_a_table_pasted_in_twice_is_the_same_sample():
    rows = SOURCES["16 questions"][:40]
    once, twice = (fit(X, 2, rng=0).log_prob(rows).mean() for X in (rows, [*rows, *rows]))
    assert twice == pytest.approx(once, abs=0.1)


def test_a_sample_that_happens_to_have_no_repeat_is_one_still():
    rows = np.random.default_rng(132).random((30, 7)) < 0.5
    assert len(np.unique(rows, axis=0)) == 30
    assert is_small_sample(as_data(rows), 6)


def test_a_sample_gives_one_model_as_rows_and_as_counts_in_any_order():
    rows = SOURCES["16 questions"][:40]
    texts = ["".join(np.where(row, "1", "0")) for row in rows]
    tallies = Counter(texts), pd.Series(texts).value_counts(), pd.DataFrame(rows).value_counts()
    expected = fit(rows[::-1], 2, rng=0).W
    for sample in (Distribution.from_samples(rows), *tallies, Distribution.from_dict(tallies[0])):
        np.testing.assert_equal(fit(sample, 2, rng=0).W, expected)
    np.testing.assert_equal(fit(rows, 2, weights=[7.5] * 40, rng=0).W, expected)
    with pytest.raises(ValueError, match="counts are whole"):
        fit(Counter({"01": 0.5}), 2)


def test_a_target_gives_one_model_in_every_spelling_and_is_matched():
    patterns = ["000111", "011010", "101100", "110001", "111111", "010101", "100010", "001001"]
    counts = [1, 2, 1, 3, 1, 2, 1, 1]
    table = np.bincount([int(v, 2) for v in patterns], counts)
    rbm = fit(dict(zip(patterns, counts, strict=True)), 8, rng=0)
    for target in (Distribution(patterns, counts), Distribution.from_table(table)):
        np.testing.assert_equal(fit(target, 8, rng=0).W, rbm.W)
        assert kl(target, rbm) < 0.005


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_weights_and_blanks_cost_little_on_new_rows(seed):
    (train, test), rng = np.split(SOURCES["16 questions"], [150]), np.random.default_rng(seed)
    plain = fit(train, 6, rng=0).log_prob(test).mean()
    holed = np.where(rng.random(train.shape) < 0.1, np.nan, train)
    assert fit(holed, 6, rng=0).log_prob(test).mean() > plain - 0.3
    weights = rng.lognormal(0, 1, 150)
    for rows, scale in [(train, 1e-300), (train, 1e300), (holed, 1)]:
        assert fit(rows, 6, weights=scale * weights, rng=0).log_prob(test).mean() > plain - 0.6


def test_weights_and_blanks_are_in_the_frequencies():
    rows = [[1, 0], [0, np.nan], [np.nan, 1], [1, 1]]
    rbm = fit(rows, 0, weights=[1, 2, 4, 0], penalty=0)
    assert rbm.impute("??") == pytest.approx([1 / 3, 4 / 5], abs=1e-3)


FRAME = pd.DataFrame({"tea": [0, 1, None], "jam": [1, 0, 1]})


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        *((FRAME, {"weights": [1, w, 1]}, "position 1") for w in (-1, np.nan, np.inf, None)),
        (FRAME, {"weights": [0, 0, 0]}, "Every weight is zero"),
        (FRAME, {"weights": [1, 1]}, "3 rows but weights"),
        (FRAME, {"weights": pd.Series([1, 2, 3], [2, 1, 0])}, "different indexes"),
        (pd.Series({"01": 2, "10": 1}), {}, "sample or a target"),
        (pd.Series(["01", "10"]).value_counts(normalize=True), {}, "sample or a target"),
        (T, {"weights": [1] * 4}, "weights go with rows"),
        (FRAME.assign(box=[1, None, 1]), {}, "Column 'box' .* tick box"),
        (["0?", "1?"], {}, "Column 1 has blanks and no 0"),
        *((FRAME, {"method": m}, '"exact" sums.*complete rows') for m in ("pcd", "cd", "up_down")),
        (FRAME, {"rate": 0.1}, "Leave out method and rate"),
    ],
)
def test_bad_weights_and_blanks_are_refused(data, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        fit(data, 2, **options)


@pytest.mark.parametrize("units", [25, 5000])
def test_a_sum_over_blanks_that_is_out_of_reach_is_refused(units):
    with pytest.raises(TooLargeError, match=r"Use at most \d+, or keep the complete rows"):
        fit(["0" * 2000, "?" * 1500 + "1" * 500], units)


@pytest.mark.parametrize(
    "target",
    [
        T,
        parity(6).support,
        np.eye(30),
        {"0" * 100: 99, "1" * 100: 1},
        {"000": 1, "011": 1, "101": 2, "110": 3, "111": 3},
        Distribution(DIGITS[:50], np.full(50, 0.02)),
        Distribution.from_table(np.arange(16) % 5),
        DIGITS[:9],
        DIGITS[:1000],
    ],
)
def test_whole_targets_and_large_samples_have_no_rows_held_out(target):
    assert not is_small_sample(as_data(target), 16)


def test_blanks_do_not_make_a_sample_large():
    rows = answers(16).astype(float)
    assert not is_small_sample(as_data(rows), 4)
    rows[50:, 4:] = np.nan
    assert is_small_sample(as_data(rows), 4)


def test_many_units_make_a_sample_small():
    data = as_data(answers(12)[:1200])
    assert [is_small_sample(data, m) for m in (10, 40)] == [False, True]
