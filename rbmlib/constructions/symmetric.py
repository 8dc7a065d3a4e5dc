"""A parabola and hinges give any target that depends only on the count of ones (chapter 10)."""

import math

import numpy as np

from ..distribution import Distribution
from ..inputs.checks import Table
from ..inputs.gate import unwrap
from ..inputs.numbers import as_masses, as_tolerance
from ..numerics.arrays import Floats
from ..numerics.states import TooLargeError
from ..rbm import RBM
from .pairwise import gates

MAX_BITS = 1024  # scores grow like n³, and much past this their rounding would threaten eps


def approximate_symmetric(counts: Table, *, eps: float) -> RBM:
    """An RBM with 2n − 2 units, and KL ≤ ``eps`` from a target that only counts ones.

    ``counts[k]`` is the probability of exactly k ones, for k = 0, …, n, and the patterns with k
    ones share it equally. The entries are scaled to sum to one, so for rows ``X`` you may pass
    ``np.bincount(X.sum(axis=1), minlength=n + 1)``. The length sets n, so keep any zeros at the
    end. There may be 1,024 bits.

    That few units can do this is due to Martens and others (2013), and Gu, Huang and Yang (2019);
    see chapter 10.
    """
    masses, eps = _as_counts(counts), as_tolerance(eps)
    n = len(masses) - 1
    corners, A = np.arange(1, n), np.log(4 * n / eps)

    heights = log_scores(masses, eps)
    heights[corners] -= np.log(2)  # which a hinge gives back, as sp(0), at its own corner

    # A hinge bends only upwards, so first bend down by Γ at every corner: that is pairwise.
    bends = np.diff(heights, 2)
    Gamma = A - bends.min(initial=0)
    W, b, c = gates(np.full((n, n), -Gamma), np.full(n, heights[1] - heights[0]), A)

    slopes = bends + Gamma
    return RBM(np.vstack([W, np.outer(slopes, np.ones(n))]), b, np.append(c, -slopes * corners))


def log_scores(masses: Floats, eps: float) -> Floats:
    """The log-probability of one pattern with each count, after mixing in eps/4 of uniform."""
    n = len(masses) - 1
    log_patterns = np.array([math.log(math.comb(n, k)) for k in range(n + 1)])
    with np.errstate(divide="ignore"):
        own = np.log1p(-eps / 4) + np.log(masses) - log_patterns
    logs: Floats = np.logaddexp(own, np.log(eps / 4) - n * np.log(2))
    return logs


def _as_counts(counts: Table) -> Floats:
    if isinstance(counts, Distribution):
        raise TypeError("counts is a Distribution; pass the probabilities of 0, 1, …, n ones.")
    given = unwrap(counts, "counts")
    masses = as_masses(given, "counts")
    if masses.ndim != 1 or len(masses) < 2:
        raise ValueError(
            f"counts has shape {masses.shape}, but must be a flat list of n + 1 numbers: the "
            "probabilities of 0, 1, …, n ones, for at least one bit."
        )
    if not given.is_numbered:
        raise ValueError(
            "counts is labelled, but not with 0, 1, …, n in order. For a Series, pass "
            "counts.reindex(range(n + 1), fill_value=0)."
        )
    if (n := len(masses) - 1) > MAX_BITS:
        raise TooLargeError(
            f"counts describes {n:,} bits, and the limit is {MAX_BITS:,}. It should have one "
            "entry for each number of ones, and not one for each pattern or row."
        )
    if not masses.any():
        raise ValueError("Every entry of counts is zero; give some count a positive probability.")
    masses /= masses.max()  # first, or the sum could overflow
    scaled: Floats = masses / masses.sum()
    return scaled
