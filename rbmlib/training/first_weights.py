"""The weights that training starts from."""

import numpy as np

from ..numerics.arrays import Floats, Parameters
from .data import Data

_MAX_STARTS = 8
_SPARE_WORK = 2**22  # terms, for one step from each of the starts


def flatten(*parts: Floats) -> Floats:
    """A copy of the parameters, laid end to end."""
    return np.concatenate([part.ravel() for part in parts])


def small_weights(n: int, n_hidden: int, rng: np.random.Generator) -> Parameters:
    """Weights from N(0, 0.1²), to tell the hidden units apart, and zero biases."""
    return rng.normal(0, 0.1, (n_hidden, n)), np.zeros(n), np.zeros(n_hidden)


def independent_bits(data: Data, n_hidden: int, rng: np.random.Generator) -> Parameters:
    """Nearly the best model with no hidden units: tiny weights, and each bit's own log-odds."""
    return rng.normal(0, 0.01, (n_hidden, data.n_visible)), log_odds(data), np.zeros(n_hidden)


def log_odds(data: Data) -> Floats:
    """Each bit's own, as if half a row more had been seen with each value, so that none is sure."""
    half_a_row = 0.5 / max(100, data.size)
    odds: Floats = (data.on + half_a_row) / (data.off + half_a_row)
    return np.log(odds)


def bold_weights(shape: tuple[int, int], work: float, rng: np.random.Generator) -> list[Floats]:
    """Further starts from N(0, 2²): as many as are cheap, when a step adds up ``work`` terms.

    Where no two bits are correlated, as in parity or XOR, small weights are a stationary point.
    """
    spare = min(_MAX_STARTS, int(_SPARE_WORK / max(1, work))) - 1
    return [rng.normal(0, 2, shape) for _ in range(spare if shape[0] else 0)]
