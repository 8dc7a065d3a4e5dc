"""Theorem 2.3: one more hidden unit lowers the KL (chapter 3)."""

import numpy as np

from ..distribution import lined_up
from ..inputs.checks import Table, require_type
from ..inputs.numbers import RESOLUTION
from ..numerics.logspace import softplus
from ..rbm import RBM
from .unit import pattern_unit

_THETA = 1e-3  # the share of the ideal gain given up to keep the sharpness finite
_LEFT_OVER = 1e-9  # the share of the other patterns' mass that a one-pattern target leaves them


class NoGainError(ValueError):
    """`improve` found no unit that lowers the KL by more than rounding error."""


def improve(rbm: RBM, target: Table) -> RBM:
    """Le Roux and Bengio's (2008) Theorem 2.3: ``rbm`` with one more unit and a lower KL.

    The new unit is the pattern unit with the largest gain, and is sharp enough to keep 99.9% of
    that gain. Raises `NoGainError` when no gain is left above rounding error.
    """
    require_type(rbm, RBM, "rbm")
    target = lined_up(target, rbm.n_visible, rbm.names)
    support = target.support
    log_q = rbm.log_prob(support)

    # Only a pattern whose target mass t exceeds its model mass q can gain.
    short = np.exp(log_q) < target.masses
    support, t, log_q = support[short], target.masses[short], log_q[short]
    q = np.exp(log_q)

    # The best λ has e^λ = (t - q) / (q (1 - t)). At t = 1 there is no best, so stop just short.
    lam = np.log(t - q) - log_q - np.log(np.maximum(1 - t, _LEFT_OVER * (1 - q)))
    log_growth = softplus(lam + log_q)  # log(1 + q·e^λ)
    gain = t * softplus(lam) - log_growth

    rounding = max(RESOLUTION, 1e-15 * np.abs(rbm.W).sum(axis=1).max(initial=0))
    if gain.max(initial=0) <= rounding:
        raise NoGainError(
            "No gain is left above rounding error: no pattern unit lowers the KL "
            f"by more than {rounding:.0e} nats. Keep this model."
        )
    u = gain.argmax()
    a = 2 * (lam[u] + np.log1p(-q[u]) - log_growth[u] - np.log(_THETA * gain[u]))
    named = RBM(rbm.W, rbm.b, rbm.c, names=rbm.names or target.names, hidden_names=rbm.hidden_names)
    return named.add_unit(*pattern_unit(support[u], a=max(0.0, a), lam=lam[u]))
