"""From text to lines of cells, and from a cell to its bit."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

BLANK, OTHER = 2, 3  # what a cell holds, if not a bit
_SEPARATORS = (";", "\t", ",", " ")  # the earlier wins a tie: "1,0;0,0" has decimal commas
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+|\.)?|\.\d+)([eE][+-]?\d+)?")
_WORDS = {"0": 0, "1": 1, "false": 0, "true": 1, "no": 0, "yes": 1}
_WORDS |= dict.fromkeys(["", "na", "nan", "n/a", "#n/a"], BLANK)
_SAMPLE = 200  # lines, and cells of each, that choose the separator


class Line(NamedTuple):
    number: int
    cells: list[str]
    is_comment: bool

    def __str__(self) -> str:
        return f"line {self.number} ({', '.join(self.cells)!r:.60})"


def lines(text: str, separator: str) -> Iterator[Line]:
    """The lines that are not empty. One with a quoted line break has the number of its start."""
    is_comment = True  # only at the top, since further down an answer may begin with "# "

    def plain() -> Iterator[str]:
        nonlocal is_comment
        for match in _LINE.finditer(text):
            line = match[1].replace("\t", " ").strip() if separator == " " else match[1]
            is_comment = is_comment and line[:2] in ("# ", "#", "")
            yield (line[2:].replace('"', "") if is_comment else line.rstrip(" ")) + "\n"

    # Unless it is strict, a quote left open swallows the rows below.
    reader = csv.reader(plain(), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if cells:
                yield Line(number, cells, is_comment)
            number = reader.line_num + 1
    except csv.Error as fault:
        raise ValueError(f"line {number}: {fault}. Is a quote left open, or astray?") from None


def find_separator(text: str) -> str:
    """The one that finds the most bits. Prose has spaces too, so they are the last resort."""

    def merit(separator: str) -> tuple[bool, int]:
        sample: list[list[str]] = []
        with suppress(ValueError):  # under the wrong separator, quotes are out of place
            for line in islice(lines(text, separator), _SAMPLE):
                sample.append([cell for cell in line.cells[:_SAMPLE] if cell.strip()])
        splits_most = 2 * sum(len(cells) > 1 for cells in sample) > len(sample)
        bits = sum(bit(cell) in (0, 1) or is_bit_string(cell) for cells in sample for cell in cells)
        return splits_most and separator != " ", bits

    return max(_SEPARATORS, key=merit)


def is_name(cell: str) -> bool:
    """Whether a cell is neither a bit, nor a blank, nor a number."""
    return bit(cell) == OTHER and not _NUMBER.fullmatch(cell.strip())


@lru_cache  # a file spells its bits in very few ways
def bit(cell: str) -> int:
    """0, 1, BLANK or OTHER, however it is spelled. "01" is two bits, and not the number 1."""
    cell = cell.strip().lower()
    if cell in _WORDS:
        return _WORDS[cell]
    if cell.isdigit() or not _NUMBER.fullmatch(cell) or re.fullmatch(r"\d,\d{3}", cell):
        return OTHER  # the last is a thousand to some, and one to others
    return {0.0: 0, 1.0: 1}.get(float(cell.replace(",", ".")), OTHER)


def is_bit_string(cell: str) -> bool:
    return bool(cell := cell.strip()) and not cell.strip("01")
