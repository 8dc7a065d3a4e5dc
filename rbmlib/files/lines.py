"""From text to lines of cells."""

import csv
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .spelling import Spelling

_SEPARATORS = ("\t", ";", ",", " ")  # the earlier wins a tie: "1,0;0,0" has decimal commas
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
# A spreadsheet quotes cells and np.savetxt does not, so then "# " is part of the first name.
_COMMENT = re.compile(r'#?$|# (?!.*[,;\t]")')
_SAMPLE = 200  # lines, and cells of each, that choose the separator


class Line(NamedTuple):
    number: int  # of its start in the file, from 1
    row: int  # as skiprows counts: from 0, and not the line breaks inside quotes
    cells: list[str]
    is_comment: bool

    def __str__(self) -> str:
        return f"line {self.number} ({', '.join(self.cells)!r:.60})"


def lines(text: str, separator: str, skipped: Container[int]) -> Iterator[Line]:
    is_comment, number, row = True, 1, 0

    def plain() -> Iterator[str]:
        nonlocal is_comment
        for match in _LINE.finditer(text):
            line = match[1].replace("\t", " ").strip() if separator == " " else match[1]
            # Only at the top, since further down an answer may begin with "# ".
            is_comment = is_comment and (row in skipped or bool(_COMMENT.match(line)))
            is_plain = not is_comment or row in skipped
            yield (line.rstrip(" ") if is_plain else line[2:].replace('"', "")) + "\n"

    # Unless it is strict, a quote left open swallows the rows below.
    reader = csv.reader(plain(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if row not in skipped:
                yield Line(number, row, cells, is_comment)
            number, row = reader.line_num + 1, row + 1
    except csv.Error as fault:
        raise ValueError(f"line {number}: {fault}. Is a quote left open, or astray?") from None


def find_separator(text: str, skipped: Container[int], spelling: Spelling) -> str:
    """The one that finds the most bits. Prose has spaces too, so they are the last resort."""

    def merit(separator: str) -> tuple[bool, int]:
        sample: list[list[str]] = []
        with suppress(ValueError):  # under the wrong separator, quotes are out of place
            for line in islice((x for x in lines(text, separator, skipped) if x.cells), _SAMPLE):
                sample.append([cell for cell in line.cells[:_SAMPLE] if cell.strip()])
        splits_most = 2 * sum(len(cells) > 1 for cells in sample) > len(sample)
        bits = sum(spelling.has_bits(cell) for cells in sample for cell in cells)
        return splits_most and separator != " ", bits

    return max(_SEPARATORS, key=merit)
