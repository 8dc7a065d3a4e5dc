"""An RBM's distribution after each of its hidden units, as a panel."""

from collections.abc import Sequence

import numpy as np

from ..distribution import Distribution
from ..numerics.arrays import Bits
from ..numerics.logspace import softplus
from ..numerics.states import all_states, bit_string
from ..rbm import RBM
from .diagrams import Flow


def mass_flow(rbm: RBM, target: Distribution, lifted: Sequence[str], order: Bits) -> Flow:
    """``lifted`` has each unit's pattern. The table's entries are stacked in this ``order``."""
    v, goal = all_states(rbm.n_visible)[order], target.probabilities()[order]
    labels, on = [bit_string(pattern) for pattern in v], goal > 0
    # Each unit adds its term to the log score of every pattern.
    scores = np.vstack([v @ rbm.b, softplus(v @ rbm.W.T + rbm.c).T]).cumsum(axis=0)
    logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    divergences = ((np.log(goal[on]) - logs[:, on]) @ goal[on]).round(12).clip(min=0)
    steps = [labels.index(pattern) for pattern in lifted]
    return Flow("Where the mass goes", labels, np.exp(logs), goal, steps, len(steps), divergences)
