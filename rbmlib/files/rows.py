"""What `read_patterns` returns."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..inputs.names import Names, with_names
from ..inputs.patterns import whole
from ..numerics.arrays import BLANK, Array, Cells


def _numbers(cells: Cells) -> Array:
    """Integers, or if there is a blank, floats with NaN for it."""
    if cells.max(initial=0) < BLANK:
        return cells.astype(np.int64)
    return np.where(cells == BLANK, np.nan, cells)[()]


def _is_text(key: Any) -> bool:
    return isinstance(key, str) or (isinstance(key, list) and {str} == set(map(type, key)))


class Rows:
    """Bits with their column names. Indexing is numpy's, and takes the names along."""

    def __init__(self, bits: Cells, names: Names) -> None:
        self._bits, self._names = bits, names

    @property
    def names(self) -> Names:
        return self._names

    @property
    def shape(self) -> tuple[int, ...]:
        return self._bits.shape

    def __len__(self) -> int:
        return len(self._bits)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("These rows are stored compactly, so an array of them is a copy.")
        if np.dtype(dtype).kind in "biu":  # which would make a number of NaN
            return whole(self._bits, "The table").astype(dtype)
        return np.asarray(_numbers(self._bits), dtype)

    def __getitem__(self, key: Any) -> Any:
        if _is_text(key):
            key = slice(None), key
        if isinstance(key, tuple) and len(key) == 2 and _is_text(key[1]):
            key = key[0], np.vectorize(self._column, [int])(key[1])
        bits = self._bits[key]
        # Index the columns' own numbers in the same way, to see which are left, and where.
        columns = np.broadcast_to(np.arange(self.shape[1], dtype=np.int32), self.shape)[key]
        if bits.ndim == 2 and len(columns) and (columns == columns[0]).all():
            return Rows(bits, self._names_at(columns[0]))
        row = key[0] if isinstance(key, tuple) and key else key
        if bits.ndim == 1 and isinstance(row, int | np.integer):
            return with_names(_numbers(bits), self._names_at(columns))
        return _numbers(bits)

    def _names_at(self, columns: NDArray[np.int32]) -> Names:
        return self.names and tuple(self.names[j] for j in columns)

    def _column(self, name: str) -> int:
        if not self.names or self.names.count(name) != 1:
            raise KeyError(f"{self!r} does not have exactly one column called {str(name)!r}.")
        return self.names.index(name)

    def __iter__(self) -> Iterator[Array]:
        return (with_names(_numbers(bits), self.names) for bits in self._bits)

    def __eq__(self, other: object) -> Any:  # or `rows == 1` would be a plain False
        return with_names(np.asarray(self), self.names) == other

    def __ne__(self, other: object) -> Any:
        return with_names(np.asarray(self), self.names) != other

    def __repr__(self) -> str:
        names = ", ".join(self.names or ())
        listed = f": {names[:60]}{'…' * (len(names) > 60)}" if names else ""
        return f"<{len(self):,} patterns of {self.shape[1]:,} bits{listed}>"
