import numpy as np
import pandas as pd
import pytest

from rbmlib import DBN, TooLargeError, approximate
from tests import oracle
from tests.cases import T, random_rbm


@pytest.mark.parametrize(("n", "m"), [(1, 1), (5, 0), (6, 2), (4, 7)])
def test_each_gap_is_a_mean_over_the_patterns_that_agree_with_the_row(n, m):
    rbm, rng = random_rbm(n, n, m, scale=2), np.random.default_rng(0)
    rows = np.where(rng.random((30, n)) < 0.5, np.nan, rng.integers(2, size=(30, n)))
    given, v, p = rows.copy(), oracle.states(n), oracle.marginal(rbm)
    for row, filled in zip(given, rbm.impute(rows), strict=True):
        agrees = ((v == row) | np.isnan(row)).all(axis=1)
        np.testing.assert_allclose(filled, np.average(v, axis=0, weights=p * agrees))
    np.testing.assert_equal(rows, given)


@pytest.mark.parametrize(("n", "m"), [(1, 1), (5, 0), (6, 2), (4, 7)])
def test_a_row_with_blanks_has_the_probability_of_all_the_patterns_that_agree_with_it(n, m):
    rbm, rng = random_rbm(n, n, m, scale=2), np.random.default_rng(0)
    rows = np.where(rng.random((30, n)) < 0.4, np.nan, rng.integers(2, size=(30, n)))
    agree = ((oracle.states(n) == rows[:, None]) | np.isnan(rows[:, None])).all(axis=2)
    dbn = DBN.stack(random_rbm(0, n, 3), random_rbm(1, 3, 2))
    tables = {dbn: np.array(oracle.exact_dbn_table(dbn), float)}
    tables[rbm] = tables[DBN([], rbm)] = oracle.marginal(rbm)
    for model, table in tables.items():
        np.testing.assert_allclose(np.exp(model.log_prob(rows)), agree @ table)
        assert model.log_prob("?" * n) == pytest.approx(0, abs=1e-12)


def test_gaps_may_be_marked_in_any_way_and_the_shape_is_kept():
    rbm = random_rbm(0, 3, 2).add_unit([1, 1, 1], -np.inf)
    expected = rbm.impute([[1, np.nan, 0], [np.nan, np.nan, 1]])
    cells = [[1, None, 0], [None, None, 1]]
    for rows in (["1?0", "? ? 1"], cells, pd.DataFrame(cells, dtype="boolean")):
        np.testing.assert_equal(rbm.impute(rows), expected)
        np.testing.assert_equal(rbm.log_prob(rows), rbm.log_prob(["1?0", "??1"]))
    np.testing.assert_equal(rbm.impute("1?0"), expected[0])


def test_a_sharp_construction_gives_the_targets_answer():
    assert approximate(T, eps=1e-9).impute("1??") == pytest.approx([1, 4 / 7, 3 / 7])


def test_only_the_gaps_count_towards_the_limit():
    wide, row = random_rbm(0, 40, 40), np.zeros(40)
    row[0] = np.nan
    odds = np.exp(wide.free_energy([0] * 40) - wide.free_energy([1] + [0] * 39))
    assert wide.impute(row)[0] == pytest.approx(odds / (1 + odds))
    with pytest.raises(TooLargeError, match="estimate_log_partition"):
        wide.log_prob(row)
    with pytest.raises(TooLargeError, match="so many gaps"):
        wide.impute([row, np.full(40, np.nan)])


@pytest.mark.parametrize(
    ("rows", "message"),
    [([[0, 0.5, 1]], "row 0, column 1 is 0.5"), ([], "no rows"), ("0?", "2 bits"), (3, "got 3")],
)
def test_bad_rows_are_named(rows, message):
    with pytest.raises(ValueError, match=message):
        random_rbm(0, 3, 2).impute(rows)
