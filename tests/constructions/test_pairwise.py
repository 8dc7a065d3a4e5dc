import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from rbmlib import TooLargeError, approximate_pairwise
from tests import oracle


def model(seed, n, scale=1.0):
    rng = np.random.default_rng(seed)
    return np.triu(rng.normal(0, scale, (n, n)), 1), rng.normal(0, scale, n)


def log_score(J, b, v):
    return mp.fsum([*b[v == 1], *J[np.ix_(v == 1, v == 1)].flat])


@pytest.mark.parametrize("eps", [3, 0.01, 1e-12])
@pytest.mark.parametrize(("n", "scale"), [(1, 1), (2, 1), (4, 1e-3), (5, 1), (6, 1e4)])
def test_the_guarantee_and_the_unit_count(n, scale, eps):
    J, b = model(n, n, scale)
    rbm, v = approximate_pairwise(J, b, eps=eps), oracle.states(n)
    scores = [mp.exp(log_score(J, b, row)) for row in v]
    target, found = np.divide(scores, mp.fsum(scores)), oracle.exact_probabilities(rbm, v)
    assert mp.fsum(p * mp.log(p / q) for p, q in zip(target, found, strict=True)) <= eps
    assert rbm.n_hidden == n - 1


def test_hundreds_of_bits_have_the_right_scores():
    J, b = model(0, 300)
    rbm = approximate_pairwise(J, b, eps=1e-6)
    for v in np.random.default_rng(0).random((3, 300)) < [[0.1], [0.5], [0.9]]:
        assert -1e-10 < oracle.exact_log_score(rbm, v) - log_score(J, b, v) < 1e-6


def test_every_form_of_one_model_gives_one_rbm():
    J, b = model(1, 4)
    J[:, 2], names, order = 0, list("abcd"), list("cadb")
    both = J + J.T
    frame, series = pd.DataFrame(both, names, names), pd.Series(b, names)
    expected = approximate_pairwise(J, b, eps=0.01)
    assert expected.n_hidden == 2
    for form in [
        (both.tolist(), list(b)),
        (J + J.T * (1 + 1e-14), b),
        (sparse.csr_array(both), b),
        (pd.DataFrame(both), pd.Series(b).sort_values()),
        (both, pd.Series(b)[::-1]),
        (pd.DataFrame(both)[::-1], pd.Series(b)),
        (frame.loc[order], series[order]),
    ]:
        rbm = approximate_pairwise(*form, eps=0.01)
        assert rbm.probabilities().tolist() == expected.probabilities().tolist()
    assert rbm.names == tuple(names)
    assert approximate_pairwise(both, series[order], eps=0.01).names == tuple(order)
    with pytest.raises(ValueError, match=r"labels of J .*missing: 'a'.*extra: '0'"):
        approximate_pairwise(pd.DataFrame(both, columns=names), b, eps=0.01)


@pytest.mark.parametrize(
    ("J", "b", "message"),
    [
        ([[0, 1], [2, 0]], [0, 0], "row 1, column 0 is 2.0; .* J must be symmetric"),
        ([[0, 0], [2, 0]], [0, 0], "pass J.T"),
        ([[0, 1], [1, 3]], [0, 0], "row 1, column 1 is 3.0; .* into b"),
        ([[0, 1], [1, 0]], [0, 0, 0], r"shape \(2, 2\)"),
        ([[0, np.nan], [0, 0]], [0, 0], "real number"),
        ([[0, -np.inf], [0, 0]], [0, 0], "finite"),
        ([[0, 1e14], [0, 0]], [0.3, 0.3], "rounding"),
        ([], [], "empty"),
        ([[0, 1], [1.0000001, 0]], [0, 0], r"\(J \+ J.T\) / 2"),
    ],
)
def test_a_bad_model_is_refused(J, b, message):
    with pytest.raises(ValueError, match=message):
        approximate_pairwise(J, b, eps=1e-6)


def test_too_many_bits_are_refused_before_the_matrix_is_unpacked():
    with pytest.raises(TooLargeError, match="4,096"):
        approximate_pairwise(sparse.csr_array((30_000, 30_000)), np.zeros(30_000), eps=0.1)
