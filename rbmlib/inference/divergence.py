"""The Kullback-Leibler divergence, computed so that small values can be trusted."""

from contextlib import suppress

import numpy as np

from ..dbn import DBN
from ..distribution import Distribution, cells_of, lined_up
from ..inputs.checks import Table
from ..numerics.states import TooLargeError, positions
from ..rbm import RBM

_MAX_LISTED_BITS = 20


def kl(target: Table, model: Distribution | RBM | DBN) -> float:
    """KL(target ‖ model) in nats, for a Distribution, an RBM or a DBN as the model.

    The result is never negative, and is ``inf`` if the model gives no mass to a pattern of the
    target. Up to 20 bits it resolves 1e-12. For wider patterns the mass outside the target's
    support is found by subtraction, which adds the rounding error of the model's own ``log_prob``.
    """
    if not all(hasattr(model, part) for part in ("n_visible", "log_prob", "probabilities")):
        raise TypeError(
            f"model must be a Distribution, an RBM or a DBN, not {type(model).__name__}."
        )
    target = lined_up(target, model.n_visible, getattr(model, "names", None))
    support, p = cells_of(target).view(np.int8), target.masses
    log_q = model.log_prob(support)
    q, delta = np.exp(log_q), log_q - np.log(p)

    # The textbook sum of -p·δ has terms of both signs, which cancel. Adding Σ(q - p) = 0 makes
    # every term p·(e^δ - 1 - δ) ≥ 0. Where δ is large, e^δ could overflow and q - p is safe.
    surplus = np.where(delta < 1, p * np.expm1(delta.clip(max=1)), q - p)
    inside = (surplus - p * delta).clip(min=0).sum()

    # Outside the support, a pattern's term is just its q.
    outside = max(0.0, 1 - q.sum())
    if model.n_visible <= _MAX_LISTED_BITS:
        with suppress(TooLargeError):  # a DBN may score patterns and yet refuse a whole table
            outside = np.delete(model.probabilities(), positions(support)).sum()
    return float(inside + outside)
