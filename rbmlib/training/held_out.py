"""Choosing the penalty for a small sample, on rows that the model has not seen."""

import numpy as np

from ..distribution import Distribution, counts_of
from ..numerics.arrays import Bits
from ..numerics.progress import tracked
from .exact import PenalisedLoss, quick_size
from .first_weights import flatten, independent_bits
from .lbfgs import after
from .penalty import Penalty, entropy_of_bits, gentle_penalty
from .threads import one_thread

_FOLDS = 3
_STEPS = 40  # at each strength, from where the last one ended
_LIGHTEST = 1e-4


def is_small_sample(data: Distribution, n_hidden: int) -> bool:
    """Would new rows differ from these? If not, holding some out would only spoil the target."""
    if (counts := _fewest_counts(data)) is None:
        return False
    rows, once = counts.sum(), np.count_nonzero(counts == 1)
    if not 10 <= rows < max(1000, 50 * _pilot_size(data, n_hidden)):
        return False
    # A sample that covered so much of the likely patterns would have repeated itself.
    if once == rows and data.entropy() + np.log(3) > entropy_of_bits(data):
        return False
    if len(counts) <= 4:  # a toy, in which a rare pattern is put on purpose
        return False
    # By Good and Turing's rule a new row is unseen with probability about (once + 1)/rows, and a
    # model that has learnt the rest by heart loses on every bit of it.
    return bool(
        (once + 1) * data.n_visible > rows / 10 and (rows >= 30 or once * data.n_visible > 16)
    )


def _fewest_counts(data: Distribution) -> Bits | None:
    """A table that was pasted in twice says no more than it did once."""
    if (counts := counts_of(data)) is None or counts.max() > 2**53:
        return None
    whole = counts.astype(np.int64)
    fewest: Bits = whole // np.gcd.reduce(whole)
    return fewest


@one_thread()
def best_penalty(data: Distribution, n_hidden: int, rng: np.random.Generator) -> Penalty:
    """Lighten an L2 penalty by thirds until the held-out rows' loss rises."""
    m = _pilot_size(data, n_hidden)
    rows = rng.permutation(data.support.repeat(np.array(_fewest_counts(data), int), axis=0))
    fold = np.arange(len(rows)) % _FOLDS
    folds = [_Fold(rows[fold != k], rows[fold == k], m, rng) for k in range(_FOLDS)]
    # Above a quarter of the rows' largest variance, the best weights are all zero.
    top = float(np.linalg.norm(rows - rows.mean(axis=0), 2)) ** 2 / len(rows) / 4
    losses: list[float] = []
    while len(losses) < 2 or losses[-1] < min(losses) + 0.01:
        if (strength := top / 3 ** len(losses)) < _LIGHTEST:
            return gentle_penalty(data)
        trials = tracked(folds, "Choosing a penalty")
        losses.append(sum(trial.loss_under(strength) for trial in trials) / _FOLDS)
    # All the rows are half as many again as a fold's, so they need two thirds of its penalty.
    return Penalty(2 / 3 * strength * 3 ** _lowest_point(losses[::-1]), reach=12)


def _pilot_size(data: Distribution, n_hidden: int) -> int:
    """Where the model is slow to train, a smaller one chooses its penalty."""
    return max(quick_size(data, n_hidden, 16), min(n_hidden, 8))


def _lowest_point(losses: list[float]) -> float:
    """Where a parabola through the least and its neighbours is lowest, so that nothing jumps."""
    i = int(np.argmin(losses))
    if i == len(losses) - 1:
        return i
    before, least, following = losses[i - 1 : i + 2]
    return i + (before - following) / (before + following - 2 * least) / 2


class _Fold:
    """A model that is trained on some rows and judged on the others."""

    def __init__(self, kept: Bits, held: Bits, m: int, rng: np.random.Generator) -> None:
        data = Distribution.from_samples(kept)
        self.loss, self.rng = PenalisedLoss(data, m, Penalty(0)), rng
        self.judge = PenalisedLoss(Distribution.from_samples(held), m, Penalty(0))
        self.flat = flatten(*independent_bits(data, m, rng))

    def loss_under(self, strength: float) -> float:
        self.loss.penalty = Penalty(strength)
        # Units that the last strength drove to zero would stay there.
        nudged = self.flat + self.rng.normal(0, 0.01, self.flat.shape)
        self.flat = after(self.loss, nudged, _STEPS)
        return self.judge(self.judge.centred(*self.loss.uncentred(self.flat)))[0]
