"""One gate for each bit but the first gives any pairwise model (chapter 10)."""

import numpy as np

from ..inputs.checks import Table, refuse
from ..inputs.names import Names
from ..inputs.numbers import MAX_PARAMETER, as_parameter, as_tolerance
from ..numerics.arrays import Floats
from ..numerics.states import TooLargeError
from ..rbm import RBM

MAX_BITS = 4096


def approximate_pairwise(J: Table, b: Table, *, eps: float) -> RBM:
    """An RBM with at most n − 1 units, and KL ≤ ``eps`` from a pairwise (Ising) model.

    The model's log score is b·v + Σ J[i, j]·vᵢ·vⱼ, over the pairs i < j, for bits that are 0 or 1.
    ``J`` is symmetric or upper triangular, with zeros on its diagonal; either way a pair counts
    once. pandas labels are lined up with J's columns. There may be 4,096 bits. A bit that is
    coupled to no earlier one needs no unit. Chapter 10 has the proof, and in an exercise the
    conversion from spins of ±1.
    """
    eps = as_tolerance(eps)
    J, b, names = _as_couplings(J, b)
    W, shifted, c = gates(J, b, A=np.log(len(b) / eps))

    # Errors in the log scores that span η cost a KL of at most η²/8, so √ε of rounding is harmless.
    if np.spacing(np.abs(shifted)).sum() > np.sqrt(eps) or c.min(initial=0) < -MAX_PARAMETER / 4:
        raise ValueError(
            f"J and b reach {max(np.abs(J).max(), np.abs(b).max()):g}, and at that size rounding "
            f"could cost more than eps = {eps:g}. Scale them down, or raise eps."
        )
    return RBM(W, shifted, c, names=names)


def gates(J: Floats, b: Floats, A: float) -> tuple[Floats, Floats, Floats]:
    """The ``(W, b, c)`` whose log score is the pairwise one, plus at most e^(-A) for each unit.

    Only the part of ``J`` above the diagonal is read.
    """
    W = np.tril(J.T, -1)  # row j holds bit j's couplings to the earlier bits
    coupled = W.any(axis=1)
    # Bit j adds ±G to its gate's input, which is then above A or below -A whatever the others do.
    G = np.where(coupled, A + np.abs(W).sum(axis=1), 0)
    np.fill_diagonal(W, 2 * G)
    return W[coupled], b - G, -G[coupled]


def _as_couplings(J: Table, b: Table) -> tuple[Floats, Floats, Names]:
    """Checked, and in the order of J's columns."""
    biases = as_parameter(b, "b", 1)
    if (n := len(biases.array)) > MAX_BITS:
        raise TooLargeError(
            f"b has {n:,} bits, and the limit is {MAX_BITS:,}, since an RBM's weights are dense. "
            "Build independent groups of bits separately."
        )
    if n == 0:
        raise ValueError("b is empty, but a model needs at least one bit.")
    couplings = as_parameter(J, "J", 2)
    couplings.require_shape((n, n), "(len(b), len(b))")
    # J[i, j] couples the bits numbered i and j, so biases that carry those numbers follow them.
    numbers = tuple(map(str, range(n)))
    of_b = numbers if set(biases.names or ()) == set(numbers) else biases.names
    names = couplings.names or couplings.T.names or of_b
    matrix = couplings.T.in_order(names).T

    diagonal = "a bit has no coupling with itself. Since vⱼ² = vⱼ, move that term into b."
    refuse(np.diag(matrix.diagonal() != 0), matrix, "J", diagonal)
    if np.tril(matrix).any():
        # A matrix that was computed, as by an inverse, is symmetric only up to rounding.
        unequal = np.abs(matrix - matrix.T) > 1e-9 * (1 + np.abs(matrix))
        advice = "it differs from its mirror image. J must be symmetric or upper triangular; "
        is_lower = not np.triu(matrix).any()
        advice += "pass J.T." if is_lower else "if only rounding is to blame, pass (J + J.T) / 2."
        refuse(np.tril(unequal), matrix, "J", advice)
    return matrix, biases.in_order(names), names
