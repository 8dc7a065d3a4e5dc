import numpy as np
import pytest
from sklearn.datasets import load_digits

from rbmlib import Distribution, fit
from rbmlib.distribution import as_distribution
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
    assert is_small_sample(as_distribution(rows), 6)


def test_a_sample_gives_one_model_as_rows_and_as_counts_in_any_order():
    rows = SOURCES["16 questions"][:40]
    counts = Distribution(*np.unique(rows, axis=0, return_counts=True))
    np.testing.assert_equal(fit(rows[::-1], 2, rng=0).W, fit(counts, 2, rng=0).W)


@pytest.mark.parametrize(
    "target",
    [
        T,
        parity(6),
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
    assert not is_small_sample(as_distribution(target), 16)


def test_many_units_make_a_sample_small():
    data = as_distribution(answers(12)[:1200])
    assert [is_small_sample(data, m) for m in (10, 40)] == [False, True]
