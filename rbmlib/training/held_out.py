"""Choosing the penalty for a small sample, on rows that the model has not seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..numerics.arrays import Bits, Floats
from ..numerics.progress import tracked
from .data import Data, sample_of
from .exact import PenalisedLoss, quick_size
from .first_weights import flatten, independent_bits
from .lbfgs import after
from .penalty import Penalty, gentle_penalty
from .threads import one_thread

FEWEST_ROWS = 10
_FOLDS = 3
_STEPS = 40  # at each strength, from where the last one ended
_LIGHTEST = 1e-4


class Penalised(Protocol):
    penalty: Penalty

    def __call__(self, flat: Floats) -> tuple[float, Floats]: ...


@dataclass
class Fold:
    """A model whose ``loss`` is on some rows, and whose ``judge`` is its loss on the others."""

    loss: Penalised
    judge: Callable[[Floats], float]
    flat: Floats


def best_strength(
    fold_of: Callable[[Bits, Bits], Fold], order: Bits, strengths: Floats, rng: np.random.Generator
) -> float:
    """The L2 penalty that is best on held-out rows, from about these, which go by one factor.

    The rows are dealt into folds in this ``order``. ``fold_of`` takes those kept and those held.
    """
    turn = np.arange(len(order)) % _FOLDS
    folds = [fold_of(order[turn != k], order[turn == k]) for k in range(_FOLDS)]
    losses: list[float] = []
    for strength in strengths:
        for fold in tracked(folds, "Choosing a penalty"):
            fold.loss.penalty = Penalty(strength)
            # Units that the last strength drove to zero would stay there.
            fold.flat = after(fold.loss, fold.flat + rng.normal(0, 0.01, fold.flat.shape), _STEPS)
        losses.append(sum(fold.judge(fold.flat) for fold in folds) / _FOLDS)
        if strength < strengths[0] and losses[-1] > min(losses) + 0.01:
            break  # it has begun to learn by heart, and a lighter one would be worse
    best = np.interp(_lowest_point(losses), range(len(strengths)), np.log(strengths))
    # All the rows are half as many again as a fold's, so they need two thirds of its penalty.
    return 2 / 3 * float(np.exp(best))


def _lowest_point(losses: list[float]) -> float:
    """Where a parabola through the least and its neighbours is lowest, so that nothing jumps."""
    if (i := int(np.argmin(losses))) in (0, len(losses) - 1):
        return i
    before, least, following = losses[i - 1 : i + 2]
    return i + (before - following) / (before + following - 2 * least) / 2


def is_small_sample(data: Data, n_hidden: int) -> bool:
    """Would new rows differ from these? If not, there is no need to hold any out."""
    if data.counts is None:
        return False
    counts = data.counts / (copies := _copies(data))
    rows, once = data.size / copies, np.count_nonzero(counts == 1)
    if counts.sum() < FEWEST_ROWS or rows >= max(1000, 50 * _pilot_size(data, n_hidden)):
        return False
    # A sample that covered so much of the likely patterns would have repeated itself.
    is_list = once == len(counts) and data.weights is None and not data.gaps.any()
    if is_list and data.entropy() + np.log(3) > data.entropy_of_bits():
        return False
    # By Good and Turing's rule a new row is unseen with probability about (once + 1)/rows, and a
    # model that has learnt the rest by heart loses on every bit of it.
    return bool((once + 1) * data.n_visible > rows / 10)


def _copies(data: Data) -> int:
    """A table that was pasted in twice says no more than it did once."""
    return int(np.gcd.reduce(np.array(data.counts, np.int64)))


@one_thread()
def best_penalty(data: Data, n_hidden: int, rng: np.random.Generator) -> Penalty:
    """For an RBM, lighten the penalty by thirds."""
    m, copies = _pilot_size(data, n_hidden), _copies(data)
    rows = data.rows.repeat(np.array(data.counts, int) // copies, axis=0)
    weights = np.ones(len(rows)) if data.weights is None else data.weights[::copies]

    def fold_of(kept: Bits, held: Bits) -> Fold:
        seen = sample_of(rows[kept], weights[kept])
        loss = PenalisedLoss(seen, m, Penalty(0))
        judge = PenalisedLoss(sample_of(rows[held], weights[held]), m, Penalty(0))
        start = flatten(*independent_bits(seen, m, rng))
        return Fold(loss, lambda flat: judge.of(*loss.uncentred(flat))[0], start)

    # Above a quarter of the rows' largest variance, the best weights are all zero.
    spread = np.sqrt(data.masses)[:, None] * (data.rows - data.mean) * (data.rows <= 1)
    strengths = np.linalg.norm(spread, 2) ** 2 / 4 / 3.0 ** np.arange(20)
    if len(strengths := strengths[strengths >= _LIGHTEST]):
        best = best_strength(fold_of, rng.permutation(len(rows)), strengths, rng)
        if best > strengths[-1]:
            return Penalty(best, reach=12)
    return gentle_penalty(data)


def _pilot_size(data: Data, n_hidden: int) -> int:
    """Where the model is slow to train, a smaller one chooses its penalty."""
    return max(quick_size(data, n_hidden, 16), min(n_hidden, 8))
