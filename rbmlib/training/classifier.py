"""Maximum conditional likelihood for a discriminative RBM, with the exact gradient."""

from copy import copy
from typing import Self

import numpy as np

from ..discriminative import DiscriminativeRBM
from ..inputs.checks import Seed, Table, as_generator, refuse, warn
from ..inputs.gate import require_same_rows
from ..inputs.numbers import as_floats
from ..inputs.patterns import as_rows
from ..numerics.arrays import Bits, Floats
from ..numerics.logspace import entr, expit, log_softmax, softplus
from ..numerics.progress import tracked
from ..numerics.states import as_count, chunks, distinct
from .diagnosis import NO_GAIN, WORTH_GAINING
from .first_weights import bold_weights, flatten
from .held_out import FEWEST_ROWS, Fold, best_strength
from .lbfgs import after, best_start
from .penalty import Penalty, as_penalty
from .threads import one_thread

MAX_LABELS = 1000
STEPS = 300


def fit_conditional(
    X: Table, y: Table, n_hidden: int, *, rng: Seed = None, penalty: float | None = None
) -> DiscriminativeRBM:
    """Train a `DiscriminativeRBM` to predict the labels ``y`` from the rows of ``X``.

    ``y`` holds 0, 1, 2, …, up to 999. Training maximises Σ log p(y | x) by up to 300 steps of
    L-BFGS, with the exact gradient. A step takes time in proportion to rows × hidden × labels.
    If the model ends no better than the labels' frequencies, there is a ``UserWarning``.

    ``penalty`` is the strength of an L2 penalty, and by default is chosen on held-out rows, as for
    `fit`. Under 10 rows get 0.001, and so does a table to be learnt by heart: it gives one label
    to each of at least half the possible inputs, or has no label twice.
    """
    x, names = as_rows(X, "X")
    require_same_rows(X, y, "X and y")
    y, n_hidden = _as_labels(y, len(x)), as_count(n_hidden, "n_hidden")
    given, rng = as_penalty(penalty), as_generator(rng)
    loss = PenalisedLoss(x, y, n_hidden, given or Penalty(min(0.3 / len(x), 1e-3)))
    m, n, K = loss.sizes
    weights = [rng.normal(0, 0.1, (m, n + K)), *bold_weights((m, n + K), x.size * m * K, rng)]
    starts = [loss.anchor + flatten(*np.hsplit(both, [n]), np.zeros(m + K)) for both in weights]

    def fold_of(kept: Bits, held: Bits) -> Fold:
        part, judge = loss.on(kept, loss.penalty), loss.on(held, Penalty(0))
        return Fold(part, lambda flat: judge(flat)[0], best_start(part, starts, STEPS))

    with one_thread():
        if not given and len(x) >= FEWEST_ROWS and not _is_table(x, y):
            # From light to heavy, since small weights are a stationary point of XOR's loss.
            strengths = loss.penalty.strength * 3.0 ** np.arange(20)
            order = np.lexsort([rng.random(len(y)), y])  # each fold gets its share of each label
            loss.penalty = Penalty(best_strength(fold_of, order, strengths[strengths < 1], rng))
        end = after(loss, best_start(loss, starts, STEPS), STEPS)

    guessing = entr(np.unique_counts(y).counts / len(y)).sum()  # the loss with no inputs
    reached, _ = loss.on(slice(None), Penalty(0))(end)
    if n_hidden > 0 and guessing > WORTH_GAINING and guessing - reached < NO_GAIN:
        warn(
            "Training stalled: the classifier is no better than the labels' frequencies. "
            "Check that y belongs to X. Try more hidden units, another rng or penalty=0.001."
        )
    W, V, c, d = loss.parts(end)
    return DiscriminativeRBM(W, V, c - W @ loss.mean, d, names=names)


def _is_table(x: Bits, y: Bits) -> bool:
    """It has few new inputs to do well on, and a row held out of XOR only misleads."""
    if len(set(y)) == len(y):
        return True
    return 1 << (x.shape[1] - 1) <= len(distinct(x)[0]) == len(np.unique(np.c_[x, y], axis=0))


def _as_labels(y: Table, rows: int) -> Bits:
    """One label number for each row."""
    advice = "Drop rows with none, and number others with np.unique(y, return_inverse=True)[1]."
    labels = as_floats(y, "y", f"labels are 0, 1, 2, … {advice}")
    if labels.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"There are {rows} rows but y has shape {labels.shape}; give one label number per "
            "row. For one-hot labels, pass y.argmax(axis=1)."
        )
    bad = (labels < 0) | (labels >= MAX_LABELS) | (labels != np.rint(labels))
    refuse(bad, labels, "y", f"labels are whole numbers from 0 to {MAX_LABELS - 1}. {advice}")
    return labels.ravel().astype(np.int64)


class PenalisedLoss:
    """−log p(y | x) on average, plus a penalty on the distance from the labels' frequencies.

    Inputs are measured from their mean.
    """

    def __init__(self, x: Bits, y: Bits, n_hidden: int, penalty: Penalty) -> None:
        self.mean, self.penalty = x.mean(axis=0), penalty
        self.x, self.y = x - self.mean, y
        m, n, K = self.sizes = n_hidden, x.shape[1], int(y.max()) + 1
        log_counts = np.log(np.bincount(y.tolist()) + 0.5)
        self.anchor = flatten(np.zeros(m * (n + K + 1)), log_counts - log_counts.mean())

    def on(self, rows: Bits | slice, penalty: Penalty) -> Self:
        """The same parameters, judged on some of the rows."""
        part = copy(self)
        part.x, part.y, part.penalty = self.x[rows], self.y[rows], penalty
        return part

    def parts(self, flat: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        m, n, K = self.sizes
        W, V, c, d = np.split(flat, np.cumsum([m * n, m * K, m]))
        return W.reshape(m, n), V.reshape(m, K), c, d

    def __call__(self, flat: Floats) -> tuple[float, Floats]:
        W, V, c, d = self.parts(flat)
        loss, slope, rows = 0.0, np.zeros(len(flat)), len(self.x)
        for part in tracked(chunks(rows, V.size), "Scoring patterns"):
            x, is_right = self.x[part], self.y[part, None] == np.arange(len(d))
            inputs = (x @ W.T + c)[:, :, None] + V  # by row, unit and label
            scores = softplus(inputs).sum(axis=1) + d
            log_p = log_softmax(scores)
            loss -= log_p[is_right].sum()
            # As for an RBM: the model's means less the data's, but over the labels only.
            excess = np.exp(log_p) - is_right
            on = expit(inputs) * excess[:, None, :]
            by_unit = on.sum(axis=2)
            slope += flatten(by_unit.T @ x, on.sum(axis=0), by_unit.sum(axis=0), excess.sum(axis=0))
        away = flat - self.anchor
        return loss / rows + self.penalty.cost(away), slope / rows + self.penalty.slope(away)
