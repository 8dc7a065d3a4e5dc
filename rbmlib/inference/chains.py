"""Markov chains that find an RBM's modes and pass between them, where Gibbs sampling sticks.

Two Metropolis–Hastings moves act on the hidden state, with v summed out. A *flip* changes one
unit, which a Gibbs step hardly dares when v pins h down. A *jump* proposes a fresh h from the
posteriors of some rows of data, so it can reach any mode that they lie in. Both leave p(h) as it
is. States are held as floats, for the sake of matrix products.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bits, Floats, Mask, Parameters
from ..numerics.logspace import logsumexp, softmax, softplus, toss
from ..numerics.progress import tracked
from ..numerics.state_grid import log_weights
from ..numerics.states import chunks, distinct

_CLIMBERS = 250  # from each kind of start
_HEAVY = 1e-4  # a state with this share of the mass that has been seen is a mode in its own right


class Mixture:
    """An equal mixture of product distributions, one for each row of ``logits``."""

    def __init__(self, logits: Floats) -> None:
        self.logits, self.log_totals = logits, softplus(logits).sum(axis=1)

    def offer(self, x: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """A draw in place of each x, and the log of how much likelier it is to be drawn than x."""
        drawn = toss(self.logits[rng.integers(len(self.logits), size=len(x))], rng)
        new, old = (logsumexp(each @ self.logits.T - self.log_totals) for each in (drawn, x))
        return drawn, new - old


def hidden_scores(h: Floats, model: Parameters) -> Floats:
    """log p(h) + log Z."""
    W, b, c = model
    scores: Floats = np.vecdot(h, c) + softplus(h @ W + b).sum(axis=1)
    return scores


def flip(
    h: Floats, model: Parameters, rng: np.random.Generator, t: float = 1
) -> tuple[Floats, Floats]:
    """Offer each chain the flip of one unit. Gives h, and its input to v. W counts t times."""
    W, b, c = model
    down = t * h @ W + b
    if not (m := h.shape[1]):
        return h, down
    unit = rng.integers(m, size=len(h))
    change = (np.arange(m) == unit[:, None]) * (1 - 2 * h)
    moved = down + t * change.sum(axis=1, keepdims=True) * W[unit]
    moves = taken(np.vecdot(change, c) + (softplus(moved) - softplus(down)).sum(axis=1), rng)
    return h + moves * change, np.where(moves, moved, down)


def jump(h: Floats, model: Parameters, guide: Mixture, rng: np.random.Generator) -> Floats:
    """Offer each chain a draw from ``guide``."""
    offer, bias = guide.offer(h, rng)
    gain = hidden_scores(offer, model) - hidden_scores(h, model)
    return np.where(taken(gain - bias, rng), offer, h)


def taken(log_ratio: Floats, rng: np.random.Generator) -> Mask:
    """For each chain, True with probability min(1, ratio)."""
    return (log_ratio > -rng.exponential(size=len(log_ratio)))[:, None]


class Survey(NamedTuple):
    """The distinct hidden states that the search saw."""

    states: Bits
    scores: Floats  # log p(h) + log Z
    shares: Floats  # a rough guess at the mass near each; mostly 0


def find_modes(
    model: Parameters, from_data: Floats, rounds: int, rng: np.random.Generator
) -> Survey:
    """Let chains climb from the data's hidden states, from the units' favourites and at random."""
    W, b, c = model
    # A mode too narrow to stumble on is often what most turns one unit on, or off, in either layer.
    v = np.vstack([W > 0, W < 0])
    sent_up = (v[part] @ W.T + c > 0 for part in chunks(len(v), len(c)))
    favourites = np.vstack([*sent_up, W.T > 0, W.T < 0])
    anywhere = rng.random((_CLIMBERS, len(c))) < rng.random((_CLIMBERS, 1))
    h = np.vstack([from_data, rng.permutation(favourites)[:_CLIMBERS], anywhere])
    for _ in tracked(range(rounds), "Searching for modes"):
        h = toss(toss(flip(h, model, rng)[1], rng) @ W.T + c, rng)

    states, slots = distinct(np.vstack([h, favourites]) > 0)
    climbers = np.bincount(slots[: len(h)], minlength=len(states))
    scores = log_weights(states, W.T, c, b)
    # Where a mode has many states, their scores mislead, but the climbers' numbers do not.
    by_score = softmax(scores)
    shares = by_score * (by_score > _HEAVY) + climbers / len(h)
    return Survey(states, scores, shares / shares.sum())
