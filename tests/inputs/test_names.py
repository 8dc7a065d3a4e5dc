import copy
import io
import pickle
from collections import deque
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import BernoulliRBM

import rbmlib as rb
from rbmlib import figures
from tests.cases import random_rbm, random_target

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ("tea", "names", "toast")  # a frame offers its columns as attributes
FRAME = pd.DataFrame(random_target(1, 3).sample(200, rng=0), columns=NAMES)
MOVED = FRAME[["toast", "tea", "names"]]
TARGET = rb.Distribution.from_samples(FRAME)
RBM = rb.fit(FRAME, 2, rng=0, steps=30)
MODELS = {
    "from_samples": TARGET,
    "weighted": rb.Distribution(FRAME, np.arange(1, 201)),
    "value_counts": rb.Distribution.from_dict(FRAME.value_counts()),
    "fit": RBM,
    "fit, going on": rb.fit(FRAME.to_numpy(), 2, start=RBM, steps=2),
    "from_sklearn": rb.RBM.from_sklearn(BernoulliRBM(2, random_state=0).fit(FRAME)),
    "add_unit": RBM.add_unit([1, 2, 3], 0),
    "improve": rb.improve(rb.RBM.uniform(3), TARGET),
    "construct": rb.construct(TARGET, a=10, lam1=1),
    "approximate": rb.approximate(TARGET, eps=0.1),
    "pairs": rb.approximate_with_pairs(TARGET, eps=0.1),
    "deep": rb.approximate_deep(TARGET, eps=0.1),
    "stack": rb.DBN.stack(RBM, random_rbm(0, 2, 2)),
    "no layers": rb.DBN([], RBM),
    "up_down": rb.up_down(RBM, TARGET),
    "deep copy": copy.deepcopy(rb.DBN.stack(RBM, random_rbm(0, 2, 2))),
    "pickle": pickle.loads(pickle.dumps(RBM)),
    "pickled target": pickle.loads(pickle.dumps(TARGET)),
}


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_a_model_keeps_the_names_and_lines_data_up_with_them(model):
    assert model.names == NAMES
    expected = model.log_prob(FRAME.to_numpy())
    from_file = rb.read_patterns(io.StringIO(MOVED.to_csv()))
    for moved in (MOVED, MOVED.to_records(index=False), from_file):
        np.testing.assert_equal(model.log_prob(moved), expected)
    for row in range(8):
        assert model.log_prob(MOVED.iloc[row]) == pytest.approx(expected[row])
    assert rb.kl(rb.Distribution.from_samples(MOVED), model) == pytest.approx(rb.kl(TARGET, model))


@pytest.mark.parametrize(
    "use",
    [
        RBM.hidden_probs,
        lambda X: RBM.log_prob([row for _, row in X.iterrows()]),
        lambda X: RBM.log_prob(list(X.itertuples(index=False))),
        lambda X: RBM.log_prob(deque(X.itertuples(index=False))),
        lambda X: RBM.log_prob(list(X.to_records(index=False))),
        lambda X: RBM.log_prob([X[i : i + 1] for i in range(8)]),
        lambda X: rb.DBN.stack(rb.RBM(X[:2].T, [0, 1], X.mean()), RBM).probabilities(),
        lambda X: rb.DBN.stack(rb.RBM(X[:2].T, [0, 1], X.mean()), RBM).hidden_probs("01"),
        lambda X: [RBM.log_prob(row) for row in rb.read_patterns(io.StringIO(X.to_csv()))],
        lambda X: RBM.log_prob(list(rb.read_patterns(io.StringIO(X.to_csv())))),
        lambda X: RBM.add_unit(X.mean(), 0).W,
        lambda X: RBM.add_unit(*rb.pattern_unit(X.iloc[3], a=4, lam=1)).W,
        lambda X: RBM.transposed().transposed().log_prob(X),
        lambda X: pickle.loads(pickle.dumps(RBM.transposed())).transposed().log_prob(X),
        lambda X: RBM.transposed().visible_probs(X),
        lambda X: RBM.transposed().energy("01", X),
        lambda X: rb.RBM(FRAME[:2], X.mean(), [0, 1]).log_prob(X),
        lambda X: rb.RBM(FRAME[:2].T, [0, 1], X.mean()).c,
        lambda X: rb.DBN([(FRAME[:2], X.mean())], random_rbm(0, 2, 1)).log_prob(X),
        lambda X: rb.DBN([(X[:2].T, [0, 1])], RBM).probabilities(),
        lambda X: rb.DiscriminativeRBM(FRAME[:1], FRAME[:1], [0], X.mean()).predict_proba(X),
        lambda X: rb.DiscriminativeRBM(FRAME[:2].T, X[:2].T, X.mean(), [0, 1]).predict_proba("01"),
        lambda X: rb.DBN.stack(RBM, random_rbm(0, 2, 2)).hidden_probs(X),
        lambda X: RBM.condition(X[:1].assign(tea=None)).c,
        lambda X: figures.samples_and_scores(
            {"fit": [RBM, MODELS["add_unit"]]}, TARGET, rb.Distribution.from_samples(X), 3
        ).scene[2]["points"],
        lambda X: RBM.energy(X, "01"),
        lambda X: RBM.impute(X.assign(tea=None)),
        lambda X: RBM.gibbs(X, 1, rng=0),
        lambda X: RBM.condition(X.iloc[0].drop("tea").reindex(X.columns)).c,
        lambda X: rb.fit(X, 2, start=RBM, steps=3).W,
        lambda X: rb.improve(RBM, rb.Distribution.from_samples(X)).W,
        lambda X: rb.greedy_prior(RBM, rb.Distribution.from_samples(X)).masses,
        lambda X: rb.best_prior(RBM, rb.Distribution.from_samples(X)).masses,
        lambda X: rb.up_down(RBM, rb.Distribution.from_samples(X)).masses,
        lambda X: rb.estimate_log_partition(RBM, data=X, rng=0, steps=200).log_prob(X),
        rb.fit_conditional(FRAME, FRAME.tea, 1, rng=0).add_unit([1, 2, 3], [0, 1], 0).predict_proba,
        rb.approximate_conditional(FRAME, np.eye(2)[FRAME.tea], eps=0.1).predict,
    ],
)
def test_every_way_in_lines_columns_up(use):
    np.testing.assert_allclose(use(MOVED), use(FRAME))


def test_conditioning_keeps_the_names_of_the_gaps():
    assert RBM.condition("?1?").names == ("tea", "toast")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["toast", "Tea", "names"], "missing: 'tea'; extra: 'Tea'"),
        (["tea", "tea", "toast"], "missing: 'names'; extra: 'tea'"),
        (range(3), "missing: 'tea', 'names', 'toast'; extra: '0', '1', '2'"),
    ],
)
@pytest.mark.parametrize("use", [RBM.log_prob, RBM.impute, lambda X: rb.kl(X, RBM)])
def test_other_labels_are_refused_and_listed(use, columns, message):
    with pytest.raises(ValueError, match=rf"{message}\).*to_numpy"):
        use(FRAME.set_axis(columns, axis=1))


@pytest.mark.parametrize("extra", [1, "Ann"])
@pytest.mark.parametrize("use", [RBM.log_prob, RBM.impute])
def test_an_extra_or_a_missing_column_is_named(use, extra):
    with pytest.raises(ValueError, match=r"\(extra: 'id'\)"):
        use(FRAME.assign(id=extra))
    with pytest.raises(ValueError, match=r"\(missing: 'tea'\)"):
        use(FRAME.drop(columns="tea"))


def test_a_repeated_label_serves_only_in_the_models_own_order():
    model = rb.RBM(RBM.W, RBM.b, RBM.c, names=list("aab"))
    assert model.log_prob(pd.Series([0, 1, 1], list("aab"))) == RBM.log_prob("011")
    with pytest.raises(ValueError, match="repeated: 'a'"):
        model.log_prob(pd.Series([0, 1, 1], list("aba")))


@pytest.mark.parametrize("first", [[0, 1, 2], [2, 0, 1]])
@pytest.mark.parametrize("second", [[0, 1, 2], [1, 2, 0]])
def test_numbers_are_labels_too(first, second):
    frame = pd.DataFrame(FRAME.to_numpy())
    model = rb.Distribution.from_samples(frame[first])
    np.testing.assert_allclose(model.log_prob(frame[second]), TARGET.log_prob(FRAME))


def test_a_table_in_the_manner_of_pyarrow_keeps_its_names():
    class Table:
        column_names, columns = list(MOVED), list(MOVED.to_numpy().T)

        def __array__(self, dtype=None, copy=None):
            return MOVED.to_numpy()

    np.testing.assert_equal(RBM.log_prob(Table()), RBM.log_prob(FRAME))


@pytest.mark.parametrize(
    "pair",
    [
        lambda X, y: rb.fit_conditional(X, y, 1, rng=0),
        lambda X, y: rb.Distribution(X, y + 1),
        lambda X, y: rb.approximate_conditional(X, pd.get_dummies(y), eps=0.1),
        lambda X, y: random_rbm(0, 3, 1).energy(X, y.to_frame()),
        lambda X, y: random_rbm(0, 3, 1).energy(X, y.astype(str)),
    ],
)
def test_rows_are_paired_only_under_the_same_index(pair):
    shuffled = FRAME.sample(frac=1, random_state=0)
    pair(shuffled, shuffled.tea)
    pair(FRAME.to_numpy(), FRAME.tea)
    with pytest.raises(ValueError, match="different indexes"):
        pair(shuffled, FRAME.tea)


def test_an_unnamed_model_and_a_column_of_bit_strings_go_by_position():
    unnamed = random_rbm(0, 3, 2)
    np.testing.assert_equal(unnamed.log_prob(MOVED), unnamed.log_prob(MOVED.to_numpy()))
    assert RBM.log_prob(pd.DataFrame({"pattern": ["011"]})) == RBM.log_prob(["011"])


@pytest.mark.parametrize(
    ("names", "message"), [("abc", "must be a list"), (["a"], "1 names for 3")]
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(ValueError, match=message):
        rb.RBM(RBM.W, RBM.b, RBM.c, names=names)


def test_rows_that_disagree_about_their_names_are_refused():
    with pytest.raises(ValueError, match="Row 1 names its bits differently"):
        RBM.log_prob([FRAME.iloc[0], MOVED.iloc[0]])


def test_a_subclass_keeps_its_kind_and_a_copy_its_own_attributes():
    class Mine(rb.RBM):
        pass

    mine = Mine.from_sklearn(BernoulliRBM(2, random_state=0).fit(FRAME))
    mine.note = "kept"
    for made in (mine.add_unit([0, 0, 0], 0), mine.condition("???"), copy.deepcopy(mine)):
        assert (type(made), made.names) == (Mine, NAMES)
    assert copy.deepcopy(mine).note == "kept"


@pytest.mark.parametrize("columns", [["a b", "c", "d"], ["a b", "c d", "e f"], ["c", "d", "a b"]])
def test_names_that_itertuples_replaces_are_refused(columns):
    frame = FRAME.set_axis(columns, axis=1)
    named = rb.RBM(RBM.W, RBM.b, RBM.c, names=columns)
    with pytest.raises(ValueError, match="missing: 'a b'"):
        named.log_prob(next(frame.itertuples(index=False)))


def test_known_bits_may_be_given_by_name():
    np.testing.assert_equal(RBM.condition({"toast": True, "tea": 0}).c, RBM.condition("0?1").c)
    for model in (RBM, random_rbm(0, 3, 2)):
        with pytest.raises(ValueError, match="one bit called 'coffee'"):
            model.condition({"coffee": 1})


@pytest.mark.parametrize("one", [1, 1.0, True, "1", Decimal("1.00"), np.float32(1)])
@pytest.mark.parametrize("gap", ["?", None, np.nan, pd.NA])
def test_a_known_bit_may_be_any_kind_of_number(one, gap):
    np.testing.assert_equal(RBM.condition([one, gap, -0.0]).c, RBM.condition("1?0").c)


WITH_HIDDEN_NAMES = rb.RBM(pd.DataFrame([[2, -1], [0, 1]], index=["p", "q"]), [0, 0], [0, 1])


@pytest.mark.parametrize(
    "over_hidden",
    [
        lambda rbm: rb.fit(["01", "10"], 2, start=rbm, rng=0).transposed(),
        lambda rbm: rb.greedy_prior(rbm, ["01", "10"]),
        lambda rbm: rb.best_prior(rbm, ["01", "10"]),
    ],
)
def test_the_hidden_units_names_are_passed_on(over_hidden):
    result = over_hidden(WITH_HIDDEN_NAMES)
    assert result.names == ("p", "q")
    assert result.log_prob(pd.Series({"q": 0, "p": 1})) == result.log_prob("10")


@pytest.mark.parametrize(
    "widen", [lambda rbm: rbm.add_unit([1, 1], 0), lambda rbm: rb.improve(rbm, ["01"])]
)
def test_a_new_unit_is_named_by_its_number(widen):
    assert widen(WITH_HIDDEN_NAMES).hidden_names == ("p", "q", "2")
    from_one = rb.RBM(np.eye(2), [0, 0], [0, 0], hidden_names=[1, 2])
    assert widen(from_one).hidden_names == ("1", "2", "3")


def test_upward_biases_move_with_their_rows():
    top = rb.RBM([[1, 2]], [0, 1], [0], names=["q", "p"])
    W = pd.DataFrame(WITH_HIDDEN_NAMES.W, index=["p", "q"])
    expected = rb.DBN.stack(WITH_HIDDEN_NAMES, top).hidden_probs("01")
    for c in ([0, 1], pd.Series({"q": 1, "p": 0})):
        np.testing.assert_equal(rb.DBN([(W, [0, 0])], top, upward=[c]).hidden_probs("01"), expected)
