"""Where binary patterns enter the library, in whatever form the reader holds them."""

import re
from collections.abc import Mapping

import numpy as np

from ..numerics.arrays import Array, Bits, Floats
from .checks import Table, refuse
from .gate import Labelled, require_same_rows, unwrap
from .names import Names, column_order
from .numbers import as_floats

_DIGITS = {"0": 0, "1": 1}
_PARTIAL = re.compile(r" *([01?] *){2,}")
_MEANINGS = {
    **dict.fromkeys(["0", "-0", "False"], 0.0),
    **dict.fromkeys(["1", "True"], 1.0),
    **dict.fromkeys(["?", "None", "nan", "<NA>"], np.nan),
}


def as_patterns(values: Table, name: str, width: int, names: Names = None) -> Bits:
    """One pattern as a vector, or many as the rows of a matrix. It may be the caller's array.

    Named columns are put in the order of ``names``.
    """
    return _lined_up(_as_bits(_as_numbers(values, name, width, names)), width, names)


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
    """A data set: always a matrix, with one pattern per row, and its columns' names."""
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
    bad = (table.array < 0) | (table.array > 1)
    refuse(bad, table.array, name, "it must be a bit, or a probability.")
    return _lined_up(table, width, names).astype(float)


def as_partial_patterns(values: Table, name: str, width: int, names: Names) -> Floats:
    """One pattern or many, with NaN in each gap."""
    if isinstance(values, Mapping):
        if strange := [key for key in values if (names or ()).count(key) != 1]:
            raise ValueError(
                f"{name} is a dict, but the model does not have exactly one bit called "
                f'{strange[0]!r:.60}. See its .names, or give every bit, as in "01??1".'
            )
        values = [values.get(key) for key in names or [None] * width]
    table = unwrap(values, name)
    cells = table.array
    if cells.ndim == 0 and isinstance(values, str):
        cells = np.array(list(_squeezed(values)))
    elif cells.ndim == 1 and all(isinstance(c, str) and _PARTIAL.fullmatch(c) for c in cells):
        cells = unwrap([list(_squeezed(cell)) for cell in cells], name).array
    if cells.ndim not in (1, 2) or not cells.size:
        raise ValueError(f'{name} must be patterns, such as "01??1"; got shape {cells.shape}.')
    cells = _lined_up(table._replace(array=cells), width, names)
    # Go by spelling, since numpy turns the numbers of a list that holds "?" into text anyway.
    spellings, slots = np.unique(cells.astype(str), return_inverse=True)
    meanings = [_MEANINGS.get(re.sub(r"\.0+$", "", text), -1.0) for text in spellings]
    bits: Floats = np.array(meanings)[slots].reshape(cells.shape)
    refuse(bits < 0, cells, name, 'write 0 or 1 for a known bit, and NaN or "?" for a gap.')
    return bits


def _as_numbers(values: Table, name: str, width: int | None, names: Names = None) -> Labelled:
    table = unwrap(values, name)
    array = table.array
    if array.ndim == 2 and array.shape[1] > 1:  # name an extra column before blaming its contents
        column_order(table.names, names, name)
    if array.ndim in (1, 2) and len(array) == 0 and not (array.ndim == 1 and width == 0):
        raise ValueError(f"{name} has no rows; pass at least one pattern.")
    if array.dtype.kind in "USTO":
        array = _read_text(array, name)
    if array.ndim not in (1, 2):
        stack = f"an array of shape {array.shape}. Flatten images with X.reshape(len(X), -1)"
        raise ValueError(
            f'{name} must be a pattern, such as "011" or [0, 1, 1], or one pattern per row; '
            f"got {stack if array.ndim else repr(values)[:60]}."
        )
    return table._replace(array=array if array.dtype.kind in "biu" else as_floats(array, name))


def _lined_up(table: Labelled, width: int, names: Names) -> Array:
    array = table.in_order(names)
    if (found := array.shape[-1]) != width:
        raise ValueError(f"{table.name} has {found} bits per pattern, but {width} are needed.")
    return np.ascontiguousarray(array)


def _as_bits(table: Labelled) -> Labelled:
    bad = (table.array != 0) & (table.array != 1)
    if bad.any():
        advice = f"patterns hold only 0 and 1. {_conversion(table.array)}"
        refuse(bad, table.array, table.name, advice)
    return table._replace(array=np.ascontiguousarray(table.array, dtype=np.int64))


def _squeezed(text: str) -> str:
    """Spaces may group the bits. A line break between them would mean two patterns, so it stays."""
    return text.strip().replace(" ", "").replace("\t", "")


def _read_text(array: Array, name: str) -> Array:
    """Turn bit strings into rows, and "0" or "1" in a table's cell into that number."""
    array = np.strings.decode(array, "latin-1") if array.dtype.kind == "S" else array
    cells = array.astype(object)
    is_text = np.array([isinstance(cell, str) for cell in cells.flat], bool).reshape(cells.shape)
    if not is_text.any():
        return cells
    if is_text.all() and cells.shape[1:] in ((), (1,)):
        texts = [_squeezed(text) for text in cells.flat]
        bad = np.array([not text or bool(text.strip("01")) for text in texts])
        refuse(bad.reshape(cells.shape), cells, name, 'a bit string has only 0 and 1, as in "011".')
        rows = unwrap([[int(bit) for bit in text] for text in texts], name).array
        return rows if cells.ndim else rows[0]
    if cells.ndim == 1:
        refuse(~is_text, cells, name, "the other rows are bit strings. Fill it in or drop it.")
    cells[is_text] = [_DIGITS.get(text.strip(), text) for text in cells[is_text]]
    return cells


def _conversion(array: Array) -> str:
    found = set(np.unique(array).tolist())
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
