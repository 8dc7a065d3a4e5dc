"""Persistent contrastive divergence: chains that are never restarted stand for the model.

Gibbs steps alone would leave each chain in the mode it began in. Where modes are far apart, as in
one-hot data, the chains then say nothing of the modes' masses, and those drift without check. So
before each Gibbs step the chains are offered a jump to the data's modes or, in turn, a flip.
"""

import math
from collections.abc import Iterator

from ..inference.chains import Mixture, flip, jump
from ..numerics.arrays import Parameters
from ..numerics.logspace import expit, toss
from .cd import batches, rounded
from .first_weights import independent_bits
from .request import Request

STEPS = 5000
_CHAINS = 64


def first_rate(request: Request) -> float:
    """A step moves every weight at once, so a large model needs a small one."""
    return 25 / max(25, math.sqrt(request.data.n_visible * request.n_hidden))


def train(request: Request) -> Iterator[Parameters]:
    """Follow the centred gradient, at a rate that falls to zero so that the noise dies down."""
    data, rng, steps = request.data, request.rng, request.steps or STEPS
    rate = request.rate or first_rate(request)
    W, b, c = request.start or independent_bits(data, request.n_hidden, rng)
    yield W, b, c

    chains = data.sample(_CHAINS, rng) @ W.T + c  # each chain's input to its hidden units
    mean_v, mean_h = data.mean, expit(chains).mean(axis=0)
    for step, (v, p) in enumerate(batches(data, rng)):
        inputs, state = v @ W.T + c, toss(chains, rng)
        if step % 2:
            _, down = flip(state, (W, b, c), rng)
        else:
            down = jump(state, (W, b, c), Mixture(inputs), rng) @ W + b
        chains_v = toss(down, rng)
        chains = chains_v @ W.T + c
        h, chains_h = expit(inputs), expit(chains)
        mean_h += 0.05 * (p @ h - mean_h)

        # Measuring each unit from its mean keeps the weights from doing the biases' work.
        dW = (p * (h - mean_h).T) @ (v - mean_v)
        dW -= (chains_h - mean_h).T / _CHAINS @ (chains_v - mean_v) + request.penalty.slope(W)
        db = p @ v - chains_v.mean(axis=0) - mean_h @ dW
        dc = p @ h - chains_h.mean(axis=0) - dW @ mean_v
        size = rate * (1 - step / steps)
        W, b, c = W + size * rounded(dW), b + size * rounded(db), c + size * rounded(dc)
        yield W, b, c
