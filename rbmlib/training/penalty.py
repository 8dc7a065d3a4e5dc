"""What holds the weights back."""

from typing import NamedTuple

import numpy as np

from ..inputs.numbers import as_number
from ..numerics.arrays import Floats
from .data import Data


class Penalty(NamedTuple):
    """strength/2 × Σ w², or with ``heavy_tails`` strength/2 × Σ log(1 + w²).

    The two agree on small weights. A rare pattern that lies far from the rest needs a few large
    ones, which only the second allows. Neither grows once a weight is past ``reach``.
    """

    strength: float
    heavy_tails: bool = False
    reach: float = np.inf

    def cost(self, w: Floats) -> float:
        squares = np.minimum(w**2, self.reach**2)
        return self.strength / 2 * float(np.sum(np.log1p(squares) if self.heavy_tails else squares))

    def slope(self, w: Floats) -> Floats:
        return self.strength * (w / (1 + w**2) if self.heavy_tails else w) * (abs(w) < self.reach)


def as_penalty(penalty: float | None) -> Penalty | None:
    """One that the reader gave, which is always L2."""
    if penalty is None:
        return None
    if (strength := as_number(penalty, "penalty")) < 0:
        raise ValueError(f"penalty must be 0 or more; got {penalty!r}.")
    return Penalty(strength)


def gentle_penalty(data: Data) -> Penalty:
    """A prior, which counts for one row. Narrow patterns leave little room to overfit, so less."""
    strength = min(1 / max(100, data.size), 2e-5 * data.n_visible)
    # Only a construction has weights past 12, and shrinking those would undo it.
    return Penalty(strength, heavy_tails=True, reach=12)
