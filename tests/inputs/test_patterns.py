import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import rbmlib as rb
from rbmlib import Distribution
from rbmlib.inputs import patterns
from tests.benchmarks.measure import peak_megabytes
from tests.cases import random_rbm

ROWS = [[0, 1, 1], [1, 0, 1], [0, 1, 1]]
TEXT = ["011", "101", "011"]
RBM = random_rbm(0, 3, 2)

FORMS = [
    *(np.array(ROWS, dtype) for dtype in (bool, np.uint8, np.int8, np.float16, float, object)),
    *(pd.DataFrame(ROWS).astype(dtype) for dtype in (int, "Int64", "boolean", "Float64", str)),
    *(make(ROWS) for make in (sparse.csr_matrix, sparse.dok_array, np.ma.array, pd.Series)),
    *(make(TEXT) for make in (list, tuple, np.array, pd.Series, pd.DataFrame)),
    pd.DataFrame(ROWS).astype({0: bool, 1: "Int8", 2: str}),
    pd.DataFrame(ROWS).astype("category"),
    ["0 11", " 101\r\n", "011\n"],
    np.array(TEXT, "S"),
    sparse.coo_array(ROWS),
    np.asfortranarray(ROWS),
    list(sparse.csr_matrix(ROWS)),
    pd.DataFrame(ROWS).to_records(index=False),
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result(form):
    np.testing.assert_array_equal(RBM.log_prob(form), RBM.log_prob(ROWS))
    assert Distribution.from_samples(form).probabilities()[[3, 5]] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(
    "one", ["011", "0 11", "011\n", [0, 1, 1], (False, True, True), pd.Series([0.0, 1, 1])]
)
def test_one_pattern_gives_one_number(one):
    for model in (RBM, Distribution.from_samples(ROWS)):
        assert isinstance(model.log_prob(one), float)
        assert model.log_prob(one) == pytest.approx(model.log_prob(ROWS)[0])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (np.array(ROWS) * 255, r"row 0, column 1 is 255.*0/255.*X > 0"),
        (np.array(ROWS) * 2 - 1, r"row 0, column 0 is -1.*-1/\+1"),
        ([[0, 1, 1], [0, 0.5, 1]], r"row 1, column 1 is 0.5.*threshold"),
        ([[0, 1, np.inf]], "column 2 is inf"),
        (pd.DataFrame({"a": [0], "b": ["yes"], "c": [1]}), "column 1 is 'yes'"),
        (pd.Series(["011", None]), "position 1 is (None|nan)"),
        (np.ma.masked_equal(ROWS, 0), "row 0, column 0 is masked"),
        (list(np.ma.masked_equal(ROWS, 0)), "Row 0 of . at position 0 is masked"),
        ([[0, 1, 1], [0, 1]], "row 0 has 3 entries but row 1 has 2"),
        (["011", "01"], "row 0 has 3 entries but row 1 has 2"),
        (["011", [0, 1, 1]], "different kinds"),
        ([pd.Series([0, 1, 1]), "011"], "ragged"),
        (["011", "0,1"], "position 1 is '0,1'"),
        ("0\n11", "bit string"),
        ("", "bit string"),
        ([], "no rows"),
        (np.zeros((0, 3)), "no rows"),
        (np.zeros((2, 0)), "bits"),
        (np.zeros((2, 3, 3)), r"shape \(2, 3, 3\).*reshape"),
        (np.array(ROWS) * 1j, "real number"),
        ([[10**400, 0, 1]], "too large"),
        ({"011": 1}, "is a dict"),
        ([{0, 1}, {1}], "Row 0 of . is a set"),
        ([[11], [101], [0]], "bit strings read as numbers"),
        (sparse.csr_array((100_000, 50_000)), "fewer rows or columns"),
        (None, "got None"),
        (3, "got 3"),
    ],
)
def test_bad_patterns_are_named(data, message):
    for enter in (RBM.log_prob, Distribution.from_samples):
        with pytest.raises(ValueError, match=message):
            enter(data)


class Coded(list):
    """As pyarrow's dictionary column, which gives numpy a value in place of a null."""

    null_count, to_pylist = 1, list.copy

    def __array__(self, dtype=None, copy=None):
        return np.array([value or 0 for value in self])


class Arrow:
    column_names, columns, to_pylist = list("abc"), [Coded([0]), Coded([None]), Coded([1])], None


@pytest.mark.parametrize(
    "data",
    [
        *([[0, blank, 1]] for blank in (np.nan, None, "?")),
        ["0?1"],
        pd.DataFrame([[0, None, 1]], dtype="Int64"),
        np.genfromtxt(["a,b,c", "0,,1", "0,0,1"], delimiter=",", names=True, usemask=True),
        Arrow(),
    ],
)
def test_a_blank_is_summed_over_or_refused_with_the_way_on(data):
    assert RBM.log_prob(data)[0] == pytest.approx(np.logaddexp(*RBM.log_prob(["001", "011"])))
    for needs_whole in (
        *(RBM.free_energy, RBM.hidden_probs, rb.Estimate(99, 0.1, RBM).log_prob),
        *(Distribution.from_samples, lambda X: rb.kl(X, RBM), lambda X: rb.greedy_prior(RBM, X)),
        *(lambda X: rb.approximate(X, eps=0.1), lambda X: rb.fit_conditional(X, [0], 1)),
    ):
        with pytest.raises(ValueError, match=r"row 0, column 1 is missing.*complete rows"):
            needs_whole(data)


@pytest.mark.parametrize("score", [lambda X, rbm: rbm.log_prob(X), rb.kl])
def test_scoring_takes_under_four_bytes_for_a_bit(score):
    X, rbm = np.random.default_rng(0).random((20_000, 784)) < 0.5, random_rbm(0, 784, 4)
    assert peak_megabytes(score, X, rbm) < 4 * X.size / 1e6


def test_widths_must_agree():
    with pytest.raises(ValueError, match="2 bits per pattern, but 3"):
        RBM.log_prob("01")


def test_a_flat_data_set_is_not_guessed_at():
    with pytest.raises(ValueError, match="one pattern or one column"):
        Distribution.from_samples([0, 1, 1])


@pytest.mark.parametrize(
    "use",
    [
        lambda X: rb.fit(X, 1, steps=2, rng=0),
        lambda X: rb.fit_conditional(X, [0, 1, 0], 1, rng=0),
        lambda X: rb.estimate_log_partition(RBM, data=X, steps=20, rng=0),
        lambda X: rb.approximate(X, eps=0.1),
        rb.Estimate(99, 0.1, RBM).log_prob,
        rb.DBN.stack(RBM, random_rbm(0, 2, 2)).log_prob,
        Distribution.from_samples,
        RBM.log_prob,
    ],
)
def test_rows_are_checked_once_and_left_as_they_were(use, monkeypatch):
    check, checked, frame = patterns._as_bits, [], pd.DataFrame(ROWS, columns=list("abc"))
    monkeypatch.setattr(patterns, "_as_bits", lambda table: checked.append(table) or check(table))
    use(frame)
    assert len(checked) == 1
    assert frame.equals(pd.DataFrame(ROWS, columns=list("abc")))


@pytest.mark.parametrize("target", [ROWS, {"011": 2, "101": 1}, pd.Series(TEXT).value_counts()])
@pytest.mark.parametrize(
    "use",
    [
        lambda target: rb.kl(target, RBM),
        lambda target: rb.improve(RBM, target).W,
        lambda target: rb.construct(target, a=10, lam1=1).c,
        lambda target: rb.approximate(target, eps=0.1).c,
        lambda target: rb.approximate_with_pairs(target, eps=0.1).c,
        lambda target: rb.approximate_deep(target, eps=0.1).probabilities(),
        lambda target: rb.greedy_prior(RBM, target).masses,
        lambda target: rb.best_prior(RBM, target).masses,
        lambda target: rb.up_down(RBM, target).masses,
    ],
)
def test_a_target_may_be_rows_or_counts(use, target):
    np.testing.assert_equal(use(target), use(Distribution.from_samples(ROWS)))


def test_a_positive_target_may_be_a_dict():
    assert rb.represent({"0": 1, "1": 3}).probabilities() == pytest.approx([0.25, 0.75])
