"""Where binary patterns enter the library, in whatever form the reader holds them."""

import re
from collections.abc import Mapping

import numpy as np

from ..numerics.arrays import BLANK, Array, Bits, Cells, Floats
from .checks import Table, place, refuse
from .gate import Labelled, require_same_rows, unwrap
from .names import Names, column_order
from .numbers import as_floats

COMPLETE_ROWS = "keep the complete rows, by X[~np.isnan(X).any(axis=1)] or frame.dropna()"
_HOW = 'write 0 or 1 for a bit, as a real number, and NaN or "?" for a blank.'
# By spelling, since numpy turns the numbers of a list that holds "?" into text.
_MEANINGS = {
    **dict.fromkeys(["0", "0.0", "-0.0", "False"], 0.0),
    **dict.fromkeys(["1", "1.0", "True"], 1.0),
    **dict.fromkeys(["?", "None", "nan", "<NA>"], np.nan),
}


def as_cells(values: Table, name: str, width: int, names: Names = None) -> Cells:
    """One pattern as a vector, or many as the rows of a matrix, in the order of ``names``."""
    return _lined_up(_as_bits(_as_numbers(values, name, width, names)), width, names)


def as_patterns(values: Table, name: str, width: int, names: Names = None) -> Bits:
    """The same, with no blank."""
    return whole(as_cells(values, name, width, names), name).astype(np.int64)


def whole(cells: Cells, name: str) -> Cells:
    if cells.max(initial=0) == BLANK:
        raise ValueError(
            f"{place(name, np.unravel_index(cells.argmax(), cells.shape))} is missing, and this "
            f"needs whole patterns. Fill it in, or {COMPLETE_ROWS}. Rows with blanks, but not "
            "their counts, can be passed to fit, impute and an RBM's or a DBN's log_prob."
        )
    return cells


def as_pairs(
    v: Table, h: Table, visible: tuple[int, Names], hidden: tuple[int, Names]
) -> tuple[Bits, Bits]:
    """States of both layers, given each one's width and names. Many of each go row by row."""
    lower, upper = as_patterns(v, "v", *visible), as_patterns(h, "h", *hidden)
    if lower.ndim == upper.ndim == 2:
        if len(lower) != len(upper):
            raise ValueError(
                f"v has {len(lower)} rows but h has {len(upper)}; pair them, or give one h."
            )
        require_same_rows(v, h, "v and h")
    return lower, upper


def as_rows(values: Table, name: str, *, may_be_flat: bool = False) -> tuple[Bits, Names]:
    """A data set of whole patterns: always a matrix, with one per row, and its columns' names."""
    cells, names = as_rows_of_cells(values, name, may_be_flat=may_be_flat)
    return whole(cells, name).astype(np.int64), names


def as_rows_of_cells(values: Table, name: str, *, may_be_flat: bool = False) -> tuple[Cells, Names]:
    table = _as_numbers(values, name, None)
    if table.array.ndim == 1 and not may_be_flat and not isinstance(values, str):
        raise ValueError(
            f"{name} is a flat list of {len(table.array)} numbers, which could be one pattern or "
            "one column. Pass [X] for one pattern, np.reshape(X, (-1, 1)) for one column, or "
            "Distribution.from_table(X) for probabilities."
        )
    if table.array.shape[-1] == 0:
        raise ValueError(f"{name} has no bits; a pattern needs at least one.")
    return np.atleast_2d(_as_bits(table).array), table.names


def as_probabilities(values: Table, name: str, width: int, names: Names) -> Floats:
    """Patterns, or in place of each bit the probability that it is 1."""
    table = _as_numbers(values, name, width, names)
    bad = ~((table.array >= 0) & (table.array <= 1))
    refuse(bad, table.array, name, "it must be a bit, or a probability.")
    return _lined_up(table, width, names).astype(float)


def as_partial_patterns(values: Table, name: str, width: int, names: Names) -> Cells:
    """As `as_cells`, or from a dict of the known bits."""
    if isinstance(values, Mapping):
        if strange := [key for key in values if (names or ()).count(key) != 1]:
            raise ValueError(
                f"{name} is a dict, but the model does not have exactly one bit called "
                f'{strange[0]!r:.60}. See its .names, or give every bit, as in "01??1".'
            )
        values = [values.get(key) for key in names or [None] * width]
    return as_cells(values, name, width, names)


def _as_numbers(values: Table, name: str, width: int | None, names: Names = None) -> Labelled:
    table = unwrap(values, name)
    array = table.array
    if array.ndim == 2 and array.shape[1] > 1:  # name an extra column before blaming its contents
        column_order(table.names, names, name)
    if array.ndim in (1, 2) and len(array) == 0 and not (array.ndim == 1 and width == 0):
        raise ValueError(f"{name} has no rows; pass at least one pattern.")
    if array.dtype.kind in "USTO" and (array.ndim or isinstance(array.item(), str | bytes)):
        array = _read_text(array, name, width)
    if array.ndim not in (1, 2):
        stack = f"an array of shape {array.shape}. Flatten images with X.reshape(len(X), -1)"
        raise ValueError(
            f'{name} must be a pattern, such as "011" or [0, 1, 1], or one pattern per row; '
            f"got {stack if array.ndim else repr(values)[:60]}."
        )
    if array.dtype.kind not in "biuf":
        array = as_floats(array, name, _HOW, may_be_nan=True)
    return table._replace(array=array)


def _lined_up(table: Labelled, width: int, names: Names) -> Array:
    array = table.in_order(names)
    if (found := array.shape[-1]) != width:
        raise ValueError(f"{table.name} has {found} bits per pattern, but {width} are needed.")
    return np.ascontiguousarray(array)


def _as_bits(table: Labelled) -> Labelled:
    cells = (table.array == 1).view(np.uint8)
    if (odd := table.array != cells).any():
        if (bad := odd & ~np.isnan(table.array)).any():
            advice = f"patterns hold only 0 and 1. {_conversion(table.array)}"
            refuse(bad, table.array, table.name, advice)
        cells[odd] = BLANK
    return table._replace(array=cells)


def _read_text(array: Array, name: str, width: int | None) -> Array:
    """Turn bit strings into rows, and a table's cells into the numbers that they spell."""
    cells = (np.strings.decode(array, "latin-1") if array.dtype.kind == "S" else array).astype("O")
    if cells.ndim == 0 or cells.shape[1:] in ((), (1,)):
        # Spaces may group the bits. A line break between them would mean two patterns.
        texts = [re.sub("[ \t]", "", c.strip()) if isinstance(c, str) else "" for c in cells.flat]
        is_column = width in (None, 1) and all(texts)  # or else "0", "1", "?" is one pattern
        if not cells.ndim or is_column or any(re.fullmatch("[01?]{2,}", text) for text in texts):
            bad = np.reshape([not text or bool(text.strip("01?")) for text in texts], cells.shape)
            refuse(bad, cells, name, 'a bit string has only 0, 1 and ? for a blank, as in "01?".')
            rows = unwrap([[_MEANINGS[bit] for bit in text] for text in texts], name).array
            return rows if cells.ndim else rows[0]
    cells.flat[:] = [_MEANINGS.get(str(cell).strip(), cell) for cell in cells.flat]
    return cells


def _conversion(array: Array) -> str:
    found = set(np.unique(array[~np.isnan(array)]).tolist())
    if found <= {-1, 1}:
        return "These look like -1/+1 values: pass X > 0."
    if found <= {0, 255}:
        return "These look like 0/255 pixels: pass X > 0."
    if not any(str(value).removesuffix(".0").strip("01") for value in found):
        return "These look like bit strings read as numbers: read them as text, with dtype=str."
    if min(found) >= 0 and max(found) <= 1:
        return (
            "For grey levels, choose a threshold and pass X >= threshold. For an RBM's "
            "hidden_probs, use greedy_prior, or sample the bits: rng.random(X.shape) < X."
        )
    return (
        f"The values run from {min(found):g} to {max(found):g}: drop any index column, "
        "or choose a threshold and pass X >= threshold."
    )
