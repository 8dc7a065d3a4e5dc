"""Where a file's bits are, found in its first lines by the rules of `read_patterns`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import dropwhile, islice
from typing import NamedTuple

from .cells import BLANK, OTHER, Line, bit, is_bit_string, is_name

_HEAD = 1000  # lines that settle the layout
_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")  # how pandas heads an index, then and later


class Layout(NamedTuple):
    names: list[str]  # the header's cells, if there is one
    rows: list[Line]  # the first of them
    start: int  # the first line below the header, which may be a row of blanks
    width: int  # in cells, less any empty columns on the right
    columns: list[int]  # those to be read


def find_layout(
    lines: Iterable[Line], header: bool | None, index: bool | None, wanted: list[str] | None
) -> Layout:
    head = [line._replace(cells=[c.strip() for c in line.cells]) for line in islice(lines, _HEAD)]
    table = [line for line in head if any(line.cells) and not line.is_comment]
    if not table:
        raise ValueError("but for any comments, is empty. If it is an open file, was it read?")
    names, rows = ([], table) if header is False else _header(head, table, header, index)
    if not rows:
        raise ValueError(f"{table[0]} is a header with no rows below it.")
    width = max(_filled(cells) for cells in [names, *(line.cells for line in rows)])
    width = min(width, len(names or rows[0].cells))
    above = [line.number for line in table if line.number < rows[0].number]
    start = above[-1] + 1 if above else rows[0].number
    if wanted:
        return Layout(names, rows, start, width, [_column(name, names) for name in wanted])
    if not (columns := list(range(_labels(names, rows, index), width))):
        raise ValueError(f"{rows[0]} has nothing but a label. Is index=True a mistake?")
    return Layout(names, rows, start, width, columns)


def _header(
    head: list[Line], table: list[Line], header: bool | None, index: bool | None
) -> tuple[list[str], list[Line]]:
    """The names, if there are any, and the lines below them."""
    untitled = list(dropwhile(_may_be_a_title, table))
    if untitled and all(is_name(cell) for cell in untitled[0].cells if cell):
        table = untitled
    first, *below = table
    cells = first.cells
    if index and below and _filled(below[0].cells) == len(cells) + 1:  # R leaves labels no cell
        cells = ["", *cells] if header or all(map(is_name, cells)) else cells
    numbered = any(_counts([line.cells[0] for line in part]) for part in (table, below))
    own = [cell for cell in cells[1 if index or (numbered and index is None) else 0 :] if cell]
    is_row = all(bit(cell) != OTHER or is_bit_string(cell) for cell in own)
    may_be_a_row = is_row or (header and not all(map(is_name, own)))
    if may_be_a_row and (names := _commented(head, first, bool(header))):
        return names, table
    if header or _counts(own) or (len(set(own)) == len(own) > 1 and all(map(is_name, own))):
        return cells, below
    # pandas heads columns with 0 and 1, and the dummies of a question with its answers.
    are_answers = all(map(str.isalpha, own)) and sorted(map(bit, own)) == [0, 1]
    if is_row and own not in (["0"], ["0", "1"], ["0.0", "1.0"]) and not are_answers:
        return [], table
    odd = next((cell for cell in own if bit(cell) == OTHER), "")
    way = "pass header=False" if is_row else f"correct {odd!r:.60}, or pass index=True for a label"
    doubt = f"{first} may be the header (pass header=True) or a row ({way})."
    raise ValueError(doubt if is_row else f'{doubt} If it is a title, begin it with "# ".')


def _may_be_a_title(line: Line) -> bool:
    return not (any(line.cells[1:]) or bit(line.cells[0]) in (0, 1) or is_bit_string(line.cells[0]))


def _commented(head: list[Line], row: Line, is_expected: bool) -> list[str]:
    """The names in a comment just above the rows, where np.savetxt puts them."""
    for line in head:
        if line.is_comment and line.number == row.number - 1:
            for names in (line.cells, re.split(r"\s*[,;\t]\s*", " ".join(line.cells))):
                if len(names) == len(row.cells) and (any if is_expected else all)(
                    map(is_name, names)
                ):
                    return names
    return []


def _labels(names: list[str], rows: list[Line], index: bool | None) -> int:
    """How many columns on the left are labels."""
    unnamed = next((j for j, name in enumerate(names) if not _UNNAMED.fullmatch(name)), 0)
    if index is not None:
        return max(unnamed, 1) if index else 0
    column = [line.cells[0] for line in rows]
    if unnamed and set(map(bit, column)) <= {0, 1} and len(set(column)) < len(column):
        raise ValueError(
            f"line {rows[0].number}: having no name, column 1 may be labels or bits. "
            "Pass index=True if it is labels, or index=False if it is bits."
        )
    return max(unnamed, _counts(column) and len(rows[0].cells) > 1)


def _column(name: str, names: list[str]) -> int:
    """Line breaks and doubled spaces cannot be seen in a spreadsheet, so they do not count."""
    found = [j for j, own in enumerate(names) if own.split() == name.split()]
    if len(found) > 1:
        first, second = found[0] + 1, found[1] + 1
        raise ValueError(f"columns {first} and {second} are both {name!r}. Rename one in the file.")
    if not found:
        nearest = get_close_matches(name, names, cutoff=0)
        raise ValueError(f"no column is called {name!r}. The nearest names are {nearest}.")
    return found[0]


def names_of_bits(layout: Layout) -> list[str]:
    """The columns whose first rows have bits, and nothing else but blanks."""
    rows = [line.cells for line in layout.rows if len(line.cells) >= layout.width]
    found = (set(map(bit, column)) - {BLANK} for column in zip(*rows, strict=False))
    return [name for name, bits in zip(layout.names, found, strict=False) if set() < bits <= {0, 1}]


def _filled(cells: list[str]) -> int:
    return max((j for j, cell in enumerate(cells, 1) if cell), default=0)


def _counts(cells: list[str]) -> bool:
    """Whether they go 0, 1, 2, ... or 1, 2, 3, ..., and so far enough to be no bits."""
    numbers = list(map(str, range(len(cells) + 1)))
    return len(cells) > 2 and cells in (numbers[:-1], numbers[1:])
