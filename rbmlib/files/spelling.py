"""From a cell's text to its bit."""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from ..numerics.arrays import BLANK

OTHER = 3  # what a cell holds, if neither a bit nor a blank
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+|\.)?|\.\d+)([eE][+-]?\d+)?")
_WORDS: dict[str | float, int] = {"false": 0, "true": 1, "no": 0, "yes": 1}
_WORDS |= dict.fromkeys(["", "?", "na", "nan", "n/a", "#n/a"], BLANK)


class Spelling:
    """One file's: the usual words and the reader's own. Her numbers replace 0 and 1."""

    def __init__(self, true_values: Any, false_values: Any) -> None:
        no, yes = _keys(false_values, "false_values"), _keys(true_values, "true_values")
        if both := no & yes:
            raise ValueError(f"{both.pop()!r} is in both true_values and false_values.")
        usual = {float(b): b for b, own in enumerate([no, yes]) if float not in map(type, own)}
        meanings = _WORDS | usual | dict.fromkeys(no, 0) | dict.fromkeys(yes, 1)
        # A file spells its bits in very few ways.
        self.bit = lru_cache(lambda cell: meanings.get(_key(cell), OTHER))

    def is_name(self, cell: str) -> bool:
        """Whether a cell is neither a bit, nor a blank, nor a number."""
        return self.bit(cell) == OTHER and not _NUMBER.fullmatch(cell.strip())

    def has_bits(self, cell: str) -> bool:
        return self.bit(cell) < BLANK or is_bit_string(cell)


def is_bit_string(cell: str) -> bool:
    return len(cell := cell.strip()) > 1 and not cell.strip("01")


def _keys(values: Any, name: str) -> set[str | float]:
    if values is not None and (isinstance(values, str) or not np.iterable(values)):
        raise TypeError(f'{name} must be a list, such as ["Y"]; got {values!r:.60}.')
    return {_key(str(value)) for value in (() if values is None else values)}


def _key(cell: str) -> str | float:
    """A number, or text in lower case. "01" is two bits, and "1,000" is one only to some."""
    cell = cell.strip().casefold()
    is_number = _NUMBER.fullmatch(cell) and not re.fullmatch(r"0\d+|\d,\d{3}", cell)
    return float(cell.replace(",", ".")) if is_number else cell
