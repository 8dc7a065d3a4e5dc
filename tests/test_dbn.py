import copy
import itertools

import mpmath as mp
import numpy as np
import pytest

import rbmlib.dbn
from rbmlib import DBN, RBM, Distribution, TooLargeError, kl
from tests import oracle
from tests.cases import assert_drawn_from, random_rbm


def random_dbn(widths, scale=1.0):
    *lower, top = [random_rbm(n, n, m, scale) for n, m in itertools.pairwise(widths)]
    return DBN([(rbm.W, rbm.b) for rbm in lower], top)


@pytest.mark.parametrize("scale", [1, 1000])
@pytest.mark.parametrize("widths", [(3, 2), (3, 2, 0), (2, 4, 3), (3, 1, 4, 2, 2)])
def test_it_agrees_with_mpmath(widths, scale):
    dbn = random_dbn(widths, scale)
    logs = [float(mp.log(p)) for p in oracle.exact_dbn_table(dbn)]
    np.testing.assert_allclose(dbn.log_prob(oracle.states(widths[0])), logs, atol=1e-11)
    np.testing.assert_allclose(dbn.probabilities(), np.exp(logs), atol=1e-11)
    assert isinstance(dbn.log_prob([0] * widths[0]), float)


def test_ancestral_samples_follow_the_marginal():
    dbn = random_dbn((3, 2, 4, 2))
    assert_drawn_from(dbn.sample(50_000, rng=0), dbn.probabilities())


@pytest.mark.parametrize("seed", range(5))
def test_an_added_layer_loses_nothing(seed):
    rbm = random_rbm(seed, 4, 3, scale=2)
    deeper = DBN.stack(rbm, RBM(rbm.W.T, rbm.c, rbm.b))
    np.testing.assert_allclose(deeper.probabilities(), oracle.marginal(rbm))


@pytest.mark.parametrize("n", [20, 784])
def test_a_wide_visible_layer_can_be_scored_but_not_listed(n):
    rbm = random_rbm(0, n, 8, scale=0.1)
    dbn = DBN.stack(rbm, RBM(rbm.W.T, rbm.c, rbm.b))
    target = Distribution.from_samples(dbn.sample(5, rng=0))
    assert kl(target, dbn) == pytest.approx(kl(target, rbm))
    with pytest.raises(TooLargeError, match="log_prob"):
        dbn.probabilities()


def test_wide_hidden_layers_can_only_be_sampled():
    dbn = random_dbn((2, 14, 13, 2))
    assert dbn.sample(3, rng=0).shape == (3, 2)
    with pytest.raises(TooLargeError, match="14 and 13 units"):
        dbn.log_prob("00")


def test_bad_layers_are_named():
    with pytest.raises(ValueError, match=r"layers\[0\].*transposed"):
        DBN([(np.ones((3, 2)), np.ones(3))], RBM.uniform(2))
    with pytest.raises(ValueError, match=r"\(W, b\) pairs"):
        DBN([RBM.uniform(2)], RBM.uniform(2))
    with pytest.raises(ValueError, match="2 hidden units but top_rbm has 3"):
        DBN.stack(random_rbm(0, 3, 2), RBM.uniform(3))


def test_a_stack_of_three():
    a, b, c = random_rbm(0, 3, 4), random_rbm(1, 4, 2), random_rbm(2, 2, 3)
    table = oracle.marginal(c)
    for joint in map(oracle.joint_weights, (b, a)):
        table = joint / joint.sum(axis=0) @ table
    np.testing.assert_allclose(DBN.stack(a, DBN.stack(b, c)).probabilities(), table)
    with pytest.raises(TypeError, match=r"stack\(a, stack\(b, c\)\)"):
        DBN.stack(DBN.stack(a, b), c)


@pytest.mark.filterwarnings("error")
def test_the_upward_pass_is_that_of_the_rbms_that_were_stacked():
    rbms, v = [random_rbm(0, 4, 3), random_rbm(1, 3, 2), random_rbm(2, 2, 5)], oracle.states(4)
    dbn, means = DBN.stack(rbms[0], DBN.stack(*rbms[1:])), v
    for rbm in rbms:
        means = 1 / (1 + np.exp(-means @ rbm.W.T - rbm.c))
    np.testing.assert_allclose(copy.deepcopy(dbn).hidden_probs(v), means)
    np.testing.assert_allclose(dbn.hidden_probs("0011"), means[3])
    np.testing.assert_equal(DBN([], rbms[0]).hidden_probs(v), rbms[0].hidden_probs(v))


def test_the_upward_pass_is_refused_until_its_biases_are_given():
    bottom, top = random_rbm(0, 4, 3), random_rbm(1, 3, 2)
    bare = DBN([(bottom.W, bottom.b)], top)
    for lacking in (bare, DBN.stack(random_rbm(2, 4, 4), bare)):
        with pytest.raises(ValueError, match=r"hidden biases.*DBN\.stack"):
            lacking.hidden_probs("0110")
    found = DBN(bare.layers, top, upward=[bottom.c]).hidden_probs("0110")
    np.testing.assert_equal(found, DBN.stack(bottom, top).hidden_probs("0110"))
    for bad, message in [([[0, 0]], "has 2 biases, but needs 3"), (bottom.c, "at most one")]:
        with pytest.raises(ValueError, match=message):
            DBN(bare.layers, top, upward=bad)


def test_a_prior_as_the_top_layer_points_to_approximate():
    first = random_rbm(0, 3, 2)
    with pytest.raises(TypeError, match=r"not Distribution.*approximate\(prior"):
        DBN.stack(first, rbmlib.best_prior(first, ["011", "101"]))


def test_a_repeated_row_is_scored_once(monkeypatch):
    dbn, scored = DBN.stack(random_rbm(0, 2, 3), random_rbm(1, 3, 2)), []
    expected, score = np.log(dbn.probabilities())[[3, 1, 3, 3]], rbmlib.dbn.log_bernoulli
    monkeypatch.setattr(
        rbmlib.dbn, "log_bernoulli", lambda v, logits: scored.append(len(v)) or score(v, logits)
    )
    np.testing.assert_allclose(dbn.log_prob(["11", "01", "11", "11"]), expected)
    assert scored == [2]
