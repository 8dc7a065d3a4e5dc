"""Binary states in table order, and the limits on how many of them can be listed."""

import sys
from collections.abc import Iterable
from numbers import Integral

import numpy as np

from .arrays import BLANK, Array, Bits

_HAS_32_BITS = sys.maxsize < 2**32  # as the page's Python does, which can hold under 4 GiB in all
_HERE = " in this 32-bit Python" if _HAS_32_BITS else ""
MAX_TABLE_BITS = 24 if _HAS_32_BITS else 26
MAX_SAMPLED_BITS = 2**26 if _HAS_32_BITS else 2**29  # at eight bytes a bit
_CHUNK_CELLS = 2**20


class TooLargeError(ValueError):
    """A request is past one of rbmlib's limits. The message says what to do instead."""


def require_table(bits: int, what: str, instead: str) -> None:
    """Refuse a table of 2**bits numbers before any of it is allocated."""
    if bits > MAX_TABLE_BITS:
        size = f"{2 ** (bits - 27):,} GiB" if bits < 50 else f"2^{bits - 27} GiB"
        raise TooLargeError(
            f"{what} would need a table of 2^{bits} numbers ({size}); "
            f"the limit is 2^{MAX_TABLE_BITS}{_HERE}. {instead}"
        )


def as_count(value: object, name: str, minimum: int = 0) -> int:
    """One whole number, at least ``minimum``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number, at least {minimum}; got {value!r}.")
    return int(value)


def as_sample_size(size: int, width: int) -> int:
    """A number of patterns that there is room to return."""
    if (size := as_count(size, "size")) * width > MAX_SAMPLED_BITS:
        raise TooLargeError(
            f"{size:,} samples of {width} bits are more than the limit of {MAX_SAMPLED_BITS:,} "
            f"bits{_HERE}. Draw at most {MAX_SAMPLED_BITS // width:,} at a time."
        )
    return size


def all_states(n: int) -> Bits:
    """All ``2**n`` patterns of ``n`` bits, one per row, for ``n`` up to 26.

    The order is 00, 01, 10, 11: the first bit is the most significant. Every table in rbmlib
    uses this order. A bit takes eight bytes, so 20 bits need 160 MiB and 26 need 13 GiB.
    """
    n = as_count(n, "n")
    if _HAS_32_BITS and n > 21:  # the most that stay within MAX_SAMPLED_BITS
        raise TooLargeError(f"All states of {n} bits are too many to hold{_HERE}; the limit is 21.")
    require_table(n, f"Listing all states of {n} bits", "List only the patterns you need.")
    return states_at(np.arange(2**n), n)


def states_at(indices: Bits, n: int) -> Bits:
    """The rows of ``all_states(n)`` at these positions."""
    states = indices[..., None] >> np.arange(n - 1, -1, -1)
    states &= 1
    return states


def states_in(part: slice, n: int) -> Bits:
    """``all_states(n)[part]``, without listing the rest."""
    return states_at(np.arange(part.start, part.stop), n)


def positions(patterns: Array) -> Bits:
    """Where these patterns stand in a table: the inverse of `states_at`."""
    places: Bits = patterns @ (1 << np.arange(patterns.shape[-1] - 1, -1, -1))
    return places


def distinct(rows: Array) -> tuple[Array, Bits]:
    """The different rows, in table order, and the place among them of each row given."""
    keys = packed(np.hstack([rows == 1, rows == BLANK]) if rows.max(initial=0) == BLANK else rows)
    _, first, slots = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], slots


def packed(rows: Array) -> Array:
    """Each row as one string of bytes, which sorts in table order."""
    data = np.packbits(rows, axis=1) if rows.shape[1] else np.zeros((len(rows), 1), np.uint8)
    data = np.ascontiguousarray(data)
    return data.view(f"V{data.shape[1]}").ravel()


def bit_string(pattern: Bits) -> str:
    """A pattern as text, such as "011"."""
    return "".join(map(str, pattern))


def chunks(rows: int, width: int) -> list[slice]:
    """Cut ``rows`` rows into slices small enough that a (slice, width) array takes a few MB."""
    step = max(1, _CHUNK_CELLS // max(1, width))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def joined(pieces: Iterable[Array], rows: int, width: int) -> Bits:
    """Like np.vstack, but with only one piece at a time in memory beside the result."""
    whole, done = np.empty((rows, width), np.int64), 0
    for piece in pieces:
        whole[done : done + len(piece)] = piece
        done += len(piece)
    return whole
