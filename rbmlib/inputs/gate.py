"""The one place that knows pandas, sparse matrices and the other containers that readers hold."""

import math
import sys
from collections import deque
from collections.abc import Mapping, Sized
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np

from ..numerics.arrays import Array
from .checks import Table, place
from .names import NamedArray, Names, column_order

_MAX_DENSE = 2**30  # entries that a sparse matrix may unpack to
_PLAIN = {list, tuple, str, bytes, np.str_, np.ndarray}  # rows with no labels or mask to lose


class Labelled(NamedTuple):
    """An argument as an array, with any labels that came along its first axis and its second."""

    name: str
    array: Array
    down: Any = None
    across: Any = None
    lost_names: bool = False

    @property
    def names(self) -> Names:
        """Of a matrix's columns, or a vector's entries. Numbers are labels too."""
        labels = self.across if self.array.ndim == 2 else self.down
        if labels is None or len(labels) != self.array.shape[-1]:  # as in a column of bit strings
            return None
        return tuple(map(str, labels)) if any(label is not None for label in labels) else None

    @property
    def is_numbered(self) -> bool:
        """Whether a vector's labels, if it has any, are its own positions."""
        return self.names in (None, tuple(map(str, range(len(self.array)))))

    @property
    def T(self) -> "Labelled":
        return Labelled(self.name, self.array.T, self.across, self.down, self.lost_names)

    def in_order(self, names: Names) -> Array:
        """The array, with its columns, or entries, lined up with these names."""
        if names and self.lost_names:
            raise ValueError(
                f"{self.name} was made from an array with names, in a way that loses them. "
                f"If its order is the model's, pass np.array({self.name})."
            )
        order = column_order(self.names, names, self.name)
        return self.array[..., order] if order else self.array

    def require_shape(self, shape: tuple[int, int], meaning: str) -> None:
        """Hold a weight matrix to the shape its biases imply, and spot a transposed one."""
        if (found := self.array.shape) != shape:
            hint = f" It looks transposed: pass {self.name}.T." if found == shape[::-1] else ""
            raise ValueError(f"{self.name} has shape {found}, but {meaning} is {shape}.{hint}")


def unwrap(values: Table, name: str) -> Labelled:
    """Any rectangular container as an array and its labels. The entries are not yet interpreted."""
    if isinstance(values, Labelled):
        return values
    down, across = _labels(values)
    lost_names = isinstance(values, NamedArray) and not values.names
    # Whoever holds a sparse matrix has imported scipy, so there is no need to do it here.
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(values):
        if math.prod(values.shape) > _MAX_DENSE:
            raise ValueError(
                f"{name} has shape {values.shape}, and rbmlib works on dense arrays of at most "
                f"{_MAX_DENSE:,} entries; pass fewer rows or columns."
            )
        values = values.toarray()
    if hasattr(type(values), "to_pylist"):  # pyarrow would give numpy a bit for a coded null
        values = _arrow(values) if across is None else np.transpose([*map(_arrow, values.columns)])
    if isinstance(values, Mapping | set | frozenset):  # only now, as some sparse ones are dicts
        raise ValueError(f"{name} is a {type(values).__name__}; pass a list or an array.")
    if isinstance(values, np.ndarray | np.void) and values.dtype.names:
        values = values.tolist()  # records become tuples, with None for a masked field
    if np.ma.is_masked(values):  # converting would unmask it in silence
        where = place(name, np.argwhere(np.ma.getmaskarray(values))[0])
        raise ValueError(
            f"{where} is masked; for a blank, pass {name}.astype(float).filled(np.nan)."
        )
    is_list = isinstance(values, list | tuple | deque)
    if is_list and any(issubclass(kind, Sized) for kind in set(map(type, values)) - _PLAIN):
        values, across, lost_names = _unwrap_rows(values, name)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} is ragged: {_raggedness(values)}") from None
    holds_rows = array.dtype == object and array.ndim == 1 and array.size and np.iterable(array[0])
    if holds_rows and not isinstance(array[0], str) and not is_list:  # such as a Series of lists
        inner = unwrap(list(array), name)
        array, across, lost_names = inner.array, across or inner.across, inner.lost_names
    return Labelled(name, array, down, across, lost_names)


def require_same_rows(first: Table, second: Table, what: str) -> None:
    """Two tables are paired row by row, so if both have an index it must be the same one."""
    if not (hasattr(first, "iloc") and hasattr(second, "iloc")) or len(first) != len(second):
        return
    if not first.index.equals(second.index):
        raise ValueError(
            f"{what} have different indexes, so their rows may not belong together. Line them up, "
            "as with second.loc[first.index], or pass .to_numpy() to pair them by position."
        )


def is_series(values: Table) -> bool:
    return hasattr(values, "iloc") and values.ndim == 1


def is_value_counts(series: Table) -> bool:
    return bool(series.name == "count")


def _labels(values: Table) -> tuple[Any, Any]:
    kind = type(values)  # ask the class, since pandas offers a table's own labels as attributes
    if hasattr(kind, "_fields"):  # a named tuple
        return values._fields, None
    if is_series(values):
        return values.index, None
    if hasattr(kind, "column_names"):  # a pyarrow table, whose columns are the data
        return None, values.column_names
    if hasattr(kind, "columns"):
        return getattr(values, "index", None), values.columns
    if isinstance(values, NamedArray) and values.ndim == 1:
        return values.names, None
    if hasattr(kind, "names"):  # what read_patterns returns, or a MultiIndex
        return None, values.names
    fields = getattr(getattr(values, "dtype", None), "names", None)
    return (None, fields) if getattr(values, "ndim", 0) else (fields, None)


def _arrow(column: Table) -> Array:
    return np.array(column.to_pylist(), object) if column.null_count else np.asarray(column)


def _unwrap_rows(rows: Table, name: str) -> tuple[list[Array], Names, bool]:
    parts = [unwrap(row, f"Row {i} of {name}") for i, row in enumerate(rows)]
    names = [part.names for part in parts]
    first = next(filter(None, names), None)
    for i, own in enumerate(names):
        if own not in (first, None) or (first and parts[i].lost_names):
            raise ValueError(f"Row {i} names its bits differently. Put them all in one order.")
    # A row of a sparse matrix is itself a matrix, with one row.
    arrays = [p.array[0] if p.array.shape[:-1] == (1,) else p.array for p in parts]
    return arrays, first, any(part.lost_names for part in parts)


def _raggedness(rows: Table) -> str:
    lengths = [length_hint(row, 1) for row in rows]
    for i, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row 0 has {lengths[0]} entries but row {i} has {length}. Give all one length."
    return "its rows are of different kinds. Write every row the same way."
