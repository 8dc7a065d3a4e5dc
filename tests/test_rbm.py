import copy
import tracemalloc

import mpmath as mp
import numpy as np
import pytest

from rbmlib import DBN, RBM, Distribution, TooLargeError, fit
from tests import oracle
from tests.cases import T, assert_drawn_from, random_rbm

SHAPES = [(1, 0), (3, 0), (1, 1), (2, 5), (5, 2), (4, 4)]


@pytest.mark.parametrize("off", [False, True])
@pytest.mark.parametrize(("n", "m"), SHAPES)
def test_every_method_agrees_with_the_joint_table(n, m, off):
    rbm = random_rbm(n + m, n, m)
    if off:
        rbm = rbm.add_unit(np.ones(n), -np.inf)
    joint, v, h = oracle.joint_weights(rbm), oracle.states(n), oracle.states(rbm.n_hidden)
    by_v, by_h = joint.sum(axis=1), joint.sum(axis=0)
    close = np.testing.assert_allclose
    close(rbm.log_partition(), np.log(joint.sum()))
    close(rbm.probabilities(), by_v / joint.sum())
    close(rbm.log_prob(v), np.log(by_v / joint.sum()))
    close(rbm.free_energy(v), -np.log(by_v))
    close([np.exp(-rbm.energy(one, h)) for one in v], joint)
    close(rbm.hidden_probs(v), joint @ h / by_v[:, None])
    close(rbm.visible_probs(h[by_h > 0]), (joint.T @ v)[by_h > 0] / by_h[by_h > 0, None])


@pytest.mark.parametrize(("n", "m"), [(6, 9), (100, 4)])
def test_huge_weights_agree_with_mpmath(n, m):
    rbm = random_rbm(0, n, m, scale=1000)
    exact = float(mp.log(oracle.exact_partition(rbm)))
    assert rbm.log_partition() == pytest.approx(exact, rel=1e-14)


@pytest.mark.parametrize("seed", range(10))
def test_lemma_2_1_twins_stay_twins(seed):
    rbm, w = random_rbm(seed, 4, 3), random_rbm(seed + 50, 4, 1)
    twin = RBM(rbm.W * [[-1], [1], [1]], rbm.b + rbm.W[0], rbm.c * [-1, 1, 1])
    expected = oracle.marginal(rbm) * (1 + np.exp(oracle.states(4) @ w.W[0] + w.c[0]))
    for model in (rbm, twin):
        grown = model.add_unit(w.W[0], w.c[0])
        np.testing.assert_allclose(grown.probabilities(), expected / expected.sum())


@pytest.mark.parametrize("seed", range(5))
def test_lemma_2_2_an_off_unit_changes_nothing(seed):
    rbm = random_rbm(seed, 4, 2)
    grown = rbm.add_unit(random_rbm(seed, 4, 0, scale=100).b, -np.inf)
    np.testing.assert_allclose(grown.probabilities(), oracle.marginal(rbm))


@pytest.mark.parametrize(("n", "m"), SHAPES)
def test_exact_and_gibbs_samples_follow_the_marginal(n, m):
    rbm = random_rbm(1, n, m, scale=0.7).add_unit(np.ones(n), -np.inf)
    assert_drawn_from(rbm.sample(20_000, rng=0), oracle.marginal(rbm))
    assert_drawn_from(rbm.gibbs(np.zeros((20_000, n)), 20, rng=0), oracle.marginal(rbm))


def test_samples_are_exact_when_the_sum_takes_many_blocks():
    rbm = random_rbm(2, 18, 18, scale=0.3)
    first_bits = rbm.probabilities().reshape(16, -1).sum(axis=1)
    assert_drawn_from(rbm.sample(20_000, rng=0)[:, :4], first_bits)


def test_a_seed_fixes_the_samples():
    rbm = random_rbm(0, 5, 3)
    assert (rbm.sample(50, rng=1) == rbm.sample(50, rng=np.random.default_rng(1))).all()
    assert (rbm.sample(50, rng=1) != rbm.sample(50, rng=2)).any()
    assert rbm.gibbs("01101", 3, rng=0).shape == (5,)
    assert rbm.sample(0).shape == (0, 5)


def test_it_is_immutable_and_copies_its_inputs():
    W = np.ones((1, 2))
    rbm = RBM(W, [0, 0], [0])
    W[:] = 5
    assert rbm.W.tolist() == [[1, 1]]
    for model in (rbm, copy.deepcopy(rbm)):
        with pytest.raises(ValueError, match="read-only"):
            model.W[0, 0] = 2
    with pytest.raises(AttributeError):
        rbm.b = None


def test_only_the_smaller_layer_limits_the_size():
    assert RBM.uniform(2000).log_partition() == pytest.approx(2000 * np.log(2))
    with pytest.raises(TooLargeError, match=r"2\^31 states.*estimate_log_partition"):
        random_rbm(0, 40, 31).log_partition()
    with pytest.raises(TooLargeError, match="gibbs"):
        random_rbm(0, 31, 40).sample(1)
    with pytest.raises(TooLargeError, match="log_prob"):
        RBM.uniform(27).probabilities()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RBM(np.ones((3, 2)), [0, 0, 0], [0, 0]), r"transposed: pass W\.T"),
        (lambda: RBM([[np.nan]], [0], [0]), "W at row 0, column 0 is nan"),
        (lambda: RBM([[0]], [-np.inf], [0]), "b at position 0 is -inf"),
        (lambda: RBM([[0]], [0], [np.inf]), "c at position 0 is inf"),
        (lambda: RBM([[1e308]], [0], [0]), "at most"),
        (lambda: RBM([0], [0], [0]), "W must be a matrix"),
        (lambda: RBM.uniform(0), "at least 1"),
        (lambda: RBM.uniform(3).add_unit([1, 2], 0), "2 weights, but needs 3"),
        (lambda: RBM.uniform(1).add_unit([1], [0, 1]), "c must be a single number"),
        (lambda: RBM.uniform(1).sample(-1), "size"),
        (lambda: RBM.uniform(1).sample(1, rng="x"), "rng must be"),
        (lambda: RBM.uniform(1).gibbs("1", 1.5), "steps"),
        (lambda: RBM([[0]], [0], [0]).energy(["0", "1"], ["0"] * 3), "2 rows but h has 3"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("seed", range(8))
def test_conditioning_agrees_with_the_joint_table(seed):
    rng, rbm = np.random.default_rng(seed), random_rbm(seed, 5, 3).add_unit(np.ones(5), -np.inf)
    known = rng.permutation(["?", *rng.choice(list("01?"), 4)])
    fits = ((oracle.states(5).astype(str) == known) | (known == "?")).all(axis=1)
    expected = oracle.marginal(rbm)[fits]
    found = rbm.condition("".join(known)).probabilities()
    np.testing.assert_allclose(found, expected / expected.sum())


@pytest.mark.parametrize(
    "known", ["1 ?0\n", [1, None, 0], [1, np.nan, 0], [True, "?", False], [1.0, "?", 0]]
)
def test_a_gap_may_be_written_in_many_ways(known):
    rbm = random_rbm(0, 3, 2)
    np.testing.assert_equal(rbm.condition(known).c, rbm.condition("1?0").c)


def test_the_transposed_rbm_has_the_hidden_marginal():
    joint = oracle.joint_weights(rbm := random_rbm(0, 4, 3))
    np.testing.assert_allclose(oracle.joint_weights(rbm.transposed()), joint.T)


def test_visible_probs_takes_probabilities():
    assert RBM([[2, -4]], [0, 2], [0]).visible_probs([0.5]) == pytest.approx(
        [1 / (1 + 1 / np.e), 0.5]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rbm: rbm.condition("011"), "no bit to model"),
        (lambda rbm: rbm.condition("0?"), "2 bits per pattern, but 3"),
        (lambda rbm: rbm.condition("0x?"), "is '0x\\?'; a bit string"),
        (lambda rbm: rbm.condition([0, 2, None]), "position 1 is 2"),
        (lambda rbm: rbm.condition([[0, 1, None]] * 2), "one pattern"),
        (lambda rbm: rbm.visible_probs([0.5, 1.5]), "position 1 is 1.5"),
        (lambda rbm: rbm.add_unit([1, 1, 1], -np.inf).transposed(), "unit 2 has the bias -inf"),
        (lambda _: RBM.uniform(2).transposed(), "no hidden units"),
    ],
)
def test_bad_conditions_and_transposes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(random_rbm(0, 3, 2))


def test_no_array_behind_a_fitted_model_can_be_written_to():
    rbm = fit(T, 2, rng=0, steps=20)
    for array in (rbm.W, rbm.b, rbm.c, T.masses):
        while isinstance(array, np.ndarray):
            with pytest.raises(ValueError, match="WRITEABLE"):
                array.flags.writeable = True
            array = array.base


WIDE = random_rbm(0, 784, 3)


@pytest.mark.parametrize(
    "model", [WIDE, DBN.stack(WIDE, random_rbm(0, 3, 2)), Distribution.from_samples(np.eye(784))]
)
def test_many_samples_need_little_more_memory_than_their_own(model):
    tracemalloc.start()
    samples = model.sample(20_000, rng=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.3 * samples.nbytes
    assert samples[-100:].any(axis=1).all()
    with pytest.raises(TooLargeError, match="at most 684,784 at a time"):
        model.sample(10**6)
