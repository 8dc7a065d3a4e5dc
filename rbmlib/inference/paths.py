"""Two paths of annealing, from a simple model to an RBM.

Chains start as exact samples of a simple base model, whose Z is known, and take one Gibbs
step in each of a sequence of models that turn gradually into the RBM. At each change of model, a
chain's weight is multiplied by the ratio of the new to the old unnormalised probability of its
state. However poorly the chains mix, the mean weight is an unbiased estimate of Z / Z_base.
"""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from ..numerics.arrays import Floats, Parameters
from ..numerics.logspace import softplus, toss
from ..numerics.progress import tracked
from .chains import Mixture, flip, hidden_scores, taken

_ROAM = 8  # steps between a chain's chances to jump


def run(
    model: Parameters, base: Floats, chains: int, steps: int, rng: Generator
) -> tuple[Floats, Floats]:
    """Each chain's estimate of log Z, and its last h.

    At time t a chain sees q(v, h)^(1 − t)·exp(−t·E(v, h)), which totals 1 at first and Z at last.
    Under q the bits are independent: h is uniform, and v has the log-odds ``base``.
    """
    W, b, c = model
    v, h = toss(np.tile(base, (chains, 1)), rng), toss(np.zeros((chains, len(c))), rng)
    logs = np.full(chains, softplus(base).sum() + len(c) * np.log(2))
    times = 1 - np.linspace(1, 0, steps + 1) ** 3  # chains mix slowest near t = 1
    for before, t in tracked(pairwise(times), "Annealing", steps):
        inputs = v @ W.T + c
        logs += (t - before) * (v @ (b - base) + np.vecdot(h, inputs))
        # Where v pins h down, as on wide rows, only the flips move a chain.
        h, down = flip(toss(t * inputs, rng), (W, t * b + (1 - t) * base, t * c), rng, t)
        v = toss(down, rng)
    return logs, h


def run_on_h_alone(
    model: Parameters, seen: Floats, chains: int, steps: int, rng: Generator
) -> tuple[Floats, Floats]:
    """Another path: from uniform h through p(h)^t, by flips and jumps.

    On wide rows the first path reorders the modes as t nears 1, too late for a chain to follow.
    This one keeps their order, but moves one unit at a time.
    """
    W, b, c = model
    m, sharpest = len(c), np.log(len(c)) + 1
    # A jump offers a state near one that was seen, more or less blurred, so that it can be undone.
    near = (toss(seen @ W + b, rng) @ W.T + c).clip(-sharpest, sharpest)
    guide = Mixture(np.vstack([near, near * rng.random((len(near), 1))]))
    h, logs = toss(np.zeros((chains, m)), rng), np.full(chains, m * np.log(2))
    scores = hidden_scores(h, model)
    times = np.linspace(0, 1, steps + 1) ** 4  # scores differ most, by thousands, at the start
    for step, (before, t) in enumerate(tracked(pairwise(times), "Annealing", steps)):
        logs += (t - before) * scores
        offer, bias = np.abs(h - (np.arange(m) == step % m)), np.zeros(chains)
        if rng.random() < 1 / _ROAM:
            offer, bias = guide.offer(h, rng)
        new = hidden_scores(offer, model)
        moves = taken(t * (new - scores) - bias, rng)
        h, scores = np.where(moves, offer, h), np.where(moves[:, 0], new, scores)
    return logs, h
