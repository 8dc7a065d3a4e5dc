"""The types that rbmlib's functions pass among themselves."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Bits: TypeAlias = NDArray[np.int64]
Cells: TypeAlias = NDArray[np.uint8]  # bits, of which some may be BLANK
Mask: TypeAlias = NDArray[np.bool_]
Parameters: TypeAlias = tuple[Floats, Floats, Floats]  # an RBM's W, b and c, or a gradient in each

BLANK = 2
