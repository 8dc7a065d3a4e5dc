"""What `fit` asks of a method."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Parameters
from .data import Data
from .penalty import Penalty


class Request(NamedTuple):
    """The checked arguments of `fit`. Where one is None, the method uses its own rule.

    A method yields the starting parameters and then those after each step, and `fit` stops it.
    """

    data: Data
    n_hidden: int
    rng: np.random.Generator
    steps: int | None
    start: Parameters | None
    rate: float | None
    penalty: Penalty
