"""Maximum likelihood with the exact gradient, under L-BFGS."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from ..numerics import enumeration
from ..numerics.arrays import Floats, Parameters
from ..numerics.logspace import expit
from ..numerics.state_grid import log_weights
from ..numerics.states import chunks
from . import blanks
from .data import Data
from .first_weights import bold_weights, flatten, independent_bits, log_odds
from .lbfgs import AUDITION, best_start, descend
from .penalty import Penalty
from .request import Request

MAX_STEPS = 10_000
QUICK_WORK = 2**25  # terms in a step, for hundreds of them to take seconds


def work(data: Data, n_hidden: int) -> float:
    """The terms in one gradient: the narrow layer's states × the wide one, and rows × weights."""
    narrow, wide = sorted([data.n_visible, n_hidden])
    return float((wide << min(narrow, 100)) + data.n_visible * blanks.plan(data.gaps, n_hidden)[0])


def quick_size(data: Data, most: int, share: float = 1) -> int:
    """The most hidden units, up to ``most``, for which ``share`` steps count as one quick one."""
    return bisect_right(range(1, most + 1), QUICK_WORK, key=lambda m: int(share * work(data, m)))


def train(request: Request) -> Iterator[Parameters]:
    """Minimise the penalised loss, from the most promising start unless one is given."""
    data, m, rng = request.data, request.n_hidden, request.rng
    loss = PenalisedLoss(data, m, request.penalty)
    W, b, c = request.start or independent_bits(data, m, rng)
    steps = AUDITION if request.steps is None else request.steps
    if request.start:
        start = loss.centred(_told_apart(W, rng) if steps else W, b, c)
    else:
        bold = bold_weights(W.shape, work(data, m), rng)
        start = best_start(loss, [flatten(weights, b, c) for weights in (W, *bold)], steps)
    path = descend(loss, start, data.entropy() if request.steps is None else None)
    yield from map(loss.uncentred, path)


def _told_apart(W: Floats, rng: np.random.Generator) -> Floats:
    """Nudge each unit that has no weights, or an earlier unit's, which the gradient cannot do."""
    stuck = np.ones(len(W), bool)
    stuck[np.unique(W, axis=0, return_index=True)[1]] = False
    stuck |= ~W.any(axis=1)
    return W + stuck[:, None] * rng.normal(0, 0.01, W.shape)


class PenalisedLoss:
    """The negative log-likelihood, plus a penalty on the distance from independent bits.

    It works on centred units, with energy −(h − ½)·W(v − mean) − b·v − c·h. These are the same
    models, but a weight no longer doubles as a bias, so far fewer steps are needed.
    """

    def __init__(self, data: Data, n_hidden: int, penalty: Penalty) -> None:
        self.penalty, self.mean, self.sizes = penalty, data.mean, (data.n_visible, n_hidden)
        _, by_h = blanks.plan(data.gaps, n_hidden)
        self.by_h, self.p = (data.rows[by_h], data.masses[by_h]), data.masses[~by_h]
        self.v, self.owner, self.starts = blanks.completions(data.rows[~by_h])
        self.anchor = flatten(np.zeros(self.sizes), log_odds(data), np.zeros(n_hidden))

    def centred(self, W: Floats, b: Floats, c: Floats) -> Floats:
        return flatten(W, b + W.sum(axis=0) / 2, c + W @ self.mean)

    def uncentred(self, flat: Floats) -> Parameters:
        n, m = self.sizes
        W, b, c = flat[: m * n].reshape(m, n), flat[m * n :][:n], flat[m * n + n :]
        return W, b - W.sum(axis=0) / 2, c - W @ self.mean

    def __call__(self, flat: Floats) -> tuple[float, Floats]:
        loss, dW, db, dc = self.of(*self.uncentred(flat))
        slope, away = flatten(dW - db / 2 - np.outer(dc, self.mean), db, dc), flat - self.anchor
        return loss + self.penalty.cost(away), slope + self.penalty.slope(away)

    def of(self, W: Floats, b: Floats, c: Floats) -> tuple[float, Floats, Floats, Floats]:
        """−Σ p(v)·log p_RBM(v) alone, and its gradient: the model's means less the data's."""
        loss, dW, db, dc = enumeration.means(W, b, c)
        if len(self.by_h[0]):
            score, both, v, h = blanks.means_over_h(W, b, c, *self.by_h)
            loss, dW, db, dc = loss - score, dW - both, db - v, dc - h
        if not len(p := self.p):
            return loss, dW, db, dc
        scores = log_weights(self.v, W, b, c)
        if len(scores) > len(p):
            totals = np.logaddexp.reduceat(scores, self.starts)
            scores, p = totals, p[self.owner] * np.exp(scores - totals[self.owner])
        for s in chunks(len(p), max(W.shape)):
            v = self.v[s].astype(float)
            h = p[s] * expit(v @ W.T + c).T
            dW, db, dc = dW - h @ v, db - p[s] @ v, dc - h.sum(axis=1)
        return loss - float(self.p @ scores), dW, db, dc
