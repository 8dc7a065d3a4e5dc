"""Contrastive divergence, CD-1 (chapter 7), and what its persistent form shares with it."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from ..numerics.arrays import Floats, Parameters
from ..numerics.logspace import expit
from .data import Data
from .first_weights import small_weights
from .request import Request

_BATCH = 128


def train(request: Request) -> Iterator[Parameters]:
    """Follow the likelihood's gradient, with one Gibbs step from the data as the model's sample."""
    data, rng = request.data, request.rng
    rate, penalty = request.rate or 0.1, request.penalty
    W, b, c = request.start or small_weights(data.n_visible, request.n_hidden, rng)
    yield W, b, c
    for v, p in batches(data, rng):
        dW, db, dc = gradient(W, b, c, v, p, rng.random(len(v) * (len(c) + len(b))))
        W, b, c = W - rate * (dW + penalty.slope(W)), b - rate * db, c - rate * dc
        yield W, b, c


def gradient(W: Floats, b: Floats, c: Floats, v: Floats, p: Floats, dice: Floats) -> Parameters:
    """CD's stand-in for the gradient of the loss, for rows v with masses p.

    ``dice`` has a uniform number for each row and unit. Any argument but v may have a leading axis,
    for a stack of models.
    """
    b, c, p = b[..., None, :], c[..., None, :], p[..., None, :]
    h = expit(v @ W.mT + c)
    split = len(v) * c.shape[-1]
    down = expit((dice[..., :split].reshape(h.shape) < h).astype(float) @ W + b)
    v1 = (dice[..., split:].reshape(down.shape) < down).astype(float)
    h1 = expit(v1 @ W.mT + c)
    dW = (p * h1.mT) @ v1 - (p * h.mT) @ v
    return rounded(dW), rounded(p @ (v1 - v))[..., 0, :], rounded(p @ (h1 - h))[..., 0, :]


def batches(data: Data, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    """Endless (rows, weights): the whole support if it is small, or else a fresh sample."""
    if len(data.masses) <= _BATCH:
        yield from repeat((data.rows.astype(float), data.masses))
    # Unlike data.sample, this pays for the cumulative sum once and not at every step.
    edges = np.cumsum(data.masses[:-1])
    while True:
        drawn = np.searchsorted(edges, rng.random(_BATCH))
        yield data.rows[drawn].astype(float), np.full(_BATCH, 1 / _BATCH)


def rounded(slope: Floats) -> Floats:
    """Drop the digits far below the sampling noise, so that machines agree on a seed's run.

    The last digit depends on the BLAS, and training amplifies it until a coin falls the other way.
    """
    return np.rint(slope * 2**16) / 2**16
