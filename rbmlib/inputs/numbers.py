"""Where real numbers enter the library: each check returns a clean value or names the fault."""

from decimal import Decimal
from numbers import Real

import numpy as np

from ..numerics.arrays import Floats
from .checks import Table, refuse
from .gate import Labelled, unwrap

RESOLUTION = 1e-12  # the smallest KL that rounding in float64 leaves meaningful
_REAL = "it must be a real number. Fill in or drop missing values, and convert text."
MAX_PARAMETER = 1e15  # beyond this, float64 cannot tell x from x + 0.1


def as_floats(values: Table, name: str, advice: str = _REAL, *, may_be_nan: bool = False) -> Floats:
    """A fresh float array. Infinities are left to the caller."""
    array = unwrap(values, name).array
    if array.dtype.kind not in "biuf":
        real = [isinstance(entry, Real | Decimal | np.bool_) for entry in array.flat]
        refuse(~np.array(real, bool).reshape(array.shape), array, name, advice)
    try:
        with np.errstate(over="raise"):
            floats = np.array(array, dtype=float, order="C")
    except (OverflowError, FloatingPointError):
        raise ValueError(f"{name} holds a number too large for float64; scale it down.") from None
    refuse(np.isnan(floats) & (not may_be_nan), floats, name, advice)
    return floats


def as_parameter(values: Table, name: str, ndim: int, *, may_be_off: bool = False) -> Labelled:
    """Weights or biases. A bias that ``may_be_off`` may hold -inf."""
    table = unwrap(values, name)
    array = as_floats(table, name)
    if array.ndim != ndim:
        kind = ("a single number", "a vector", "a matrix")[ndim]
        raise ValueError(f"{name} must be {kind}, but it has shape {array.shape}.")
    bad = np.abs(array) > MAX_PARAMETER
    advice = f"it must be finite and at most {MAX_PARAMETER:g} in size"
    if may_be_off:
        bad &= array != -np.inf
        advice += ", or -inf to switch the unit off"
    refuse(bad, array, name, advice + ".")
    return table._replace(array=array)


def as_masses(values: Table, name: str) -> Floats:
    """Finite, non-negative numbers of any shape."""
    masses = as_floats(values, name)
    refuse(masses < 0, masses, name, "mass cannot be negative.")
    refuse(np.isinf(masses), masses, name, "mass must be finite.")
    return masses


def as_number(value: float, name: str) -> float:
    """One finite number."""
    return float(as_parameter(value, name, 0).array)


def as_tolerance(eps: float) -> float:
    """A KL tolerance. The proofs assume eps ≤ 1, and a looser request is met by meeting 1."""
    if isinstance(eps, bool) or (nats := as_number(eps, "eps")) <= 0:
        raise ValueError(f"eps must be a positive number of nats; got {eps!r}.")
    if nats < RESOLUTION:
        raise ValueError(f"eps is {eps!r}, below what float64 can verify; use {RESOLUTION:g}.")
    return min(nats, 1.0)
