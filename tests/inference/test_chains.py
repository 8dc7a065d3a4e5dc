import numpy as np
import pytest

from rbmlib import RBM
from rbmlib.inference.chains import Mixture, flip, jump
from tests import oracle
from tests.cases import assert_drawn_from, random_rbm

GUIDE = Mixture(np.random.default_rng(0).normal(0, 1, (4, 3)))


@pytest.mark.parametrize(
    "move", [lambda *args: flip(*args)[0], lambda h, model, rng: jump(h, model, GUIDE, rng)]
)
def test_each_move_alone_leads_to_the_hidden_marginal(move):
    rbm, rng, h = random_rbm(0, 4, 3, scale=0.6), np.random.default_rng(0), np.zeros((10_000, 3))
    for _ in range(80):
        h = move(h, (rbm.W, rbm.b, rbm.c), rng)
    assert_drawn_from(h.astype(int), oracle.marginal(RBM(rbm.W.T, rbm.c, rbm.b)))


def test_a_flip_gives_the_input_of_its_new_state_under_scaled_weights():
    rbm, rng, h = random_rbm(0, 4, 3), np.random.default_rng(0), np.zeros((10_000, 3))
    for _ in range(80):
        h, down = flip(h, (rbm.W, rbm.b, rbm.c), rng, 0.5)
    np.testing.assert_allclose(down, h @ rbm.W / 2 + rbm.b, atol=1e-12)
    assert_drawn_from(h.astype(int), oracle.marginal(RBM(rbm.W.T / 2, rbm.c, rbm.b)))
