"""Van der Maaten's theorem: a discriminative RBM can approximate any p(y | x) (chapter 5)."""

import numpy as np

from ..discriminative import DiscriminativeRBM
from ..inputs.checks import Table, refuse
from ..inputs.gate import require_same_rows
from ..inputs.names import Names
from ..inputs.numbers import as_masses, as_tolerance
from ..inputs.patterns import as_rows
from ..numerics.arrays import Bits, Floats
from ..numerics.logspace import inverse_softplus
from .unit import pattern_units


def approximate_conditional(
    inputs: Table, probabilities: Table, *, eps: float
) -> DiscriminativeRBM:
    """A discriminative RBM whose KL is at most ``eps`` at every listed input.

    ``probabilities`` has one row of label probabilities for each of ``inputs``; a row must sum
    to one within 1e-6. There is at most one unit for each positive entry. On an input that is
    not listed, the model is nearly uniform. The construction is van der Maaten's (2011); see
    chapter 5.
    """
    x, names = as_rows(inputs, "inputs")
    require_same_rows(inputs, probabilities, "inputs and probabilities")
    x, p = _merged(x, as_masses(probabilities, "probabilities"))
    eps = as_tolerance(eps)
    r, K = p.shape
    M = 2 * K / eps
    a = 2 * np.log(2 * r * M / eps)  # every one of the r inputs may leak M·e^(-a/2)
    rows, labels = np.nonzero(M * p > 1)
    lams = inverse_softplus(np.log(M * p[rows, labels]))
    return one_unit_per_cell(x[rows], np.eye(K, dtype=np.int64)[labels], lams, a, names)


def one_unit_per_cell(
    x: Bits, y: Bits, lams: Floats, a: float, names: Names = None
) -> DiscriminativeRBM:
    """A pattern unit for each joined pattern (x, y), on top of the uniform model."""
    weights, c = pattern_units(np.hstack([x, y]), a, lams)
    W, V = np.hsplit(weights, [x.shape[1]])
    return DiscriminativeRBM(W, V, c, np.zeros(y.shape[1]), names=names)


def _merged(x: Bits, p: Floats) -> tuple[Bits, Floats]:
    """The distinct inputs, each with its distribution over the labels."""
    if p.ndim != 2 or len(p) != len(x):
        raise ValueError(
            f"There are {len(x)} inputs but probabilities has shape {p.shape}; give one row of "
            "label probabilities per input. For label numbers y, pass np.eye(K)[y]."
        )
    advice = "a row must be a distribution. Divide counts by their row's sum."
    refuse(p > 1 + 1e-6, p, "probabilities", advice)
    sums = p.sum(axis=1)
    refuse(np.abs(sums - 1) > 1e-6, sums, "The row sum of probabilities", advice)
    p = p / sums[:, None]
    inputs, first, slot = np.unique(x, axis=0, return_index=True, return_inverse=True)
    earlier = first[slot.ravel()]
    if (clash := np.abs(p - p[earlier]).max(axis=1) > 1e-14).any():
        row = clash.argmax()
        raise ValueError(
            f"Rows {earlier[row]} and {row} list the same input with different probabilities, "
            f"{p[earlier[row]]} and {p[row]}; average them into one row."
        )
    return inputs, p[first]
