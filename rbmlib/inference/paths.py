"""Two paths of annealing, from a simple model to an RBM.

Chains start as exact samples of a simple base model, whose Z is known, and take one Gibbs
step in each of a sequence of models that turn gradually into the RBM. At each change of model, a
chain's weight is multiplied by the ratio of the new to the old unnormalised probability of its
state. However poorly the chains mix, the mean weight is an unbiased estimate of Z / Z_base.
"""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from ..numerics.arrays import Bits, Floats, Parameters
from ..numerics.logspace import softmax, toss
from ..numerics.progress import tracked
from .chains import Mixture, flip, hidden_scores, taken

_ROAM = 8  # steps between a chain's chances to change its part of the base, or to jump


def run(
    model: Parameters, base: Mixture, shares: Floats, part: Bits, steps: int, rng: Generator
) -> tuple[Floats, Floats, Floats]:
    """Each chain's estimate of log Z, and its last v and h.

    A chain belongs to one part q of the base, and at time t sees q(v, h)^(1 − t)·exp(−t·E(v, h)).
    That totals 1 at t = 0 and Z at t = 1, whichever the part, so a chain may also change its part.
    """
    W, b, c = model
    of_v, of_h = np.hsplit(base.logits[part], [len(b)])
    v, h, logs = toss(of_v, rng), toss(of_h, rng), np.zeros(len(part))
    # Chains mix slowest near t = 1, and only there does a part let them go: take short steps there.
    times = 1 - np.linspace(1, 0, steps + 1) ** 3
    for step, (before, t) in enumerate(tracked(pairwise(times), "Annealing", steps)):
        inputs = v @ W.T + c
        log_q = np.vecdot(v, of_v) + np.vecdot(h, of_h) - base.log_totals[part]
        logs += (t - before) * (v @ b + np.vecdot(h, inputs) - log_q)
        if step % _ROAM == 0:
            odds = np.log(shares) + (1 - t) * base.log_prob_by_part(np.hstack([v, h]))
            edges = softmax(odds).cumsum(axis=1)[:, :-1]
            part = (edges < rng.random((len(v), 1))).sum(axis=1)  # one draw for each chain
            of_v, of_h = np.hsplit(base.logits[part], [len(b)])
        # Where v pins h down, as in a construction or on wide rows, only the flips move a chain.
        h = toss(t * inputs + (1 - t) * of_h, rng)
        biases = t * b + (1 - t) * of_v, t * c + (1 - t) * of_h
        h, down = flip(h, (W, *biases), rng, t)
        v = toss(down, rng)
    return logs, v, h


def run_on_h_alone(
    model: Parameters, seen: Floats, chains: int, steps: int, rng: Generator
) -> tuple[Floats, Floats]:
    """Another broad path: from uniform h through p(h)^t, by flips and jumps.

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
