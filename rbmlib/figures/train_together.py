"""Many seeds of "cd" or "up_down" at once, for chapter 7. Each gets what `fit` would give it.

On so small a model a step is nearly all overhead, which a stack of models pays only once.
"""

from collections.abc import Sequence

import numpy as np

from ..distribution import Distribution
from ..numerics.progress import tracked
from ..numerics.states import all_states
from ..rbm import RBM
from ..training import cd, up_down
from ..training.first_weights import small_weights


def train_together(
    targets: Sequence[Distribution],
    seeds: Sequence[int],
    n_hidden: int,
    method: str,
    rate: float,
    stops: Sequence[int],
) -> list[list[RBM]]:
    """For each target and its seed, the models after the numbers of steps in ``stops``.

    The targets must have one support, of at most 128 patterns.
    """
    v, p = targets[0].support.astype(float), np.array([target.masses for target in targets])
    rngs = [np.random.default_rng(seed) for seed in seeds]
    starts = [small_weights(v.shape[1], n_hidden, rng) for rng in rngs]
    W, b, c = map(np.array, zip(*starts, strict=True))
    h, dice = all_states(n_hidden).astype(float), np.empty((len(rngs), v.size + len(v) * n_hidden))
    kept = []
    for step in tracked(range(max(stops) + 1), f"Training by {method}"):
        if step in stops:
            kept.append([RBM(*model) for model in zip(W, b, c, strict=True)])
        if method == "cd":
            for rng, row in zip(rngs, dice, strict=True):
                rng.random(out=row)
            dW, db, dc = cd.gradient(W, b, c, v, p, dice)
        else:
            dW, db, dc = up_down.gradient(W, b, c, v, p[:, None], h)
        W, b, c = W - rate * dW, b - rate * db, c - rate * dc
    return [list(history) for history in zip(*kept, strict=True)]
