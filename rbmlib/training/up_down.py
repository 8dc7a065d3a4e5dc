"""Gradient descent on KL(p₀ ‖ p₁), where p₁ is the data after one step up and one down."""

from collections.abc import Iterator

import numpy as np

from ..numerics.arrays import Floats, Parameters
from ..numerics.logspace import expit, softmax, softplus
from ..numerics.states import TooLargeError, all_states
from .first_weights import small_weights
from .request import Request

_MAX_CELLS = 2**24  # a step holds several tables of this size, at 128 MiB each


def train(request: Request) -> Iterator[Parameters]:
    """Take full-batch steps down the exact gradient."""
    data, n_hidden = request.data, request.n_hidden
    rate, penalty = request.rate or 0.1, request.penalty
    width = max(len(data.masses), data.n_visible, n_hidden)
    if width > _MAX_CELLS >> n_hidden:
        raise TooLargeError(
            f'method="up_down" would need tables of {width} × 2^{n_hidden} numbers; the limit is '
            f'{_MAX_CELLS:,}. Use fewer hidden units, or method="cd".'
        )
    v, h = data.rows.astype(float), all_states(n_hidden).astype(float)
    W, b, c = request.start or small_weights(data.n_visible, n_hidden, request.rng)
    while True:
        yield W, b, c
        dW, db, dc = gradient(W, b, c, v, data.masses, h)
        W, b, c = W - rate * (dW + penalty.slope(W)), b - rate * db, c - rate * dc


def gradient(W: Floats, b: Floats, c: Floats, v: Floats, p: Floats, h: Floats) -> Parameters:
    """The gradient of KL(p₀ ‖ p₁), for a support v with masses p, and all the states h.

    p₁ is where the path v → h → v′ ends. Weigh each path by its posterior given that v′ is drawn
    from p₀; the gradient is then that of two logistic regressions, h on v and v′ on h. The
    parameters may have a leading axis, for a stack of models.
    """
    up, down = v @ W.mT + c[..., None, :], h @ W + b[..., None, :]
    # Every table has a row for each h and a column for each pattern.
    # Forwards: how likely is each half of the path?
    going_up = np.exp(h @ up.mT - _row_sums(softplus(up)).mT) * p  # p₀(v)·Q(h | v)
    prior = _row_sums(going_up) + np.finfo(float).tiny  # p*(h), never quite 0
    log_coming_down = down @ v.T - _row_sums(softplus(down))  # log P(v′ | h)

    # Backwards, by Bayes' rule: draw v′ from p₀, then h given v′, then v given h.
    h_and_end = softmax((np.log(prior) + log_coming_down).mT).mT * p
    h_alone = _row_sums(h_and_end)
    h_and_start = going_up / prior * h_alone

    # Each regression's error: what it predicts, less what the posterior paths did.
    d_up = _row_sums(h_and_start.mT) * expit(up) - h_and_start.mT @ h
    d_down = h_alone * expit(down) - h_and_end @ v
    return d_up.mT @ v + h.T @ d_down, d_down.sum(axis=-2), d_up.sum(axis=-2)


def _row_sums(table: Floats) -> Floats:
    """As a column. On short rows a product is much faster than a sum."""
    return table @ np.ones((table.shape[-1], 1))
