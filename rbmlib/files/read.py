"""`read_patterns`: from a file's bytes to its rows."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any

import numpy as np

from ..inputs.checks import warn
from ..numerics.progress import tracked
from ..numerics.states import TooLargeError
from .cells import Line, bit, find_separator, is_bit_string, lines
from .layout import find_layout
from .rows import Rows

MAX_BYTES = 2**28
_PIECE = 2**16
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_LISTED = 10  # lines that a warning quotes
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def read_patterns(
    file: str | os.PathLike[str] | IO[Any], *, header: bool | None = None, index: bool | None = None
) -> Rows:
    """Read one pattern per line from a text file, given by its path or already open.

    A file is any titles, at most one header, and then rows. True or False for ``header`` settles
    whether there is a line of names, and for ``index`` whether the first column is labels.

    Row
        Any labels, then bits: 0 and 1, also as ``1.0`` or ``1e+00``, or True and False. They are
        separated by commas, semicolons, tabs or spaces, or run together, as in ``0110``. Unless
        you say otherwise, a line that could be a row is one, even ``0,1``, and so with a column.
    Text
        A line above the first sound row that has a word, unless it has a row's width and a bit.
        Numbers, yes, no and marks such as ``NA`` are not words. But a run of numbers such as
        ``0,1,2`` is text, as is ``False,True`` above 0s and 1s.
    Header
        The last text with a name for each column, or for all but labels that never repeat. Failing
        that, such a comment just above the rows, as ``np.savetxt`` writes it.
    Title
        Any text above the header. If it touches the table, it must not be cells like a header's.
    Labels
        The first columns, if the header leaves them unnamed; or one that counts three or more rows.

    Only blank lines and trailing separators are passed over in silence. A warning names the titles,
    empty rows and comments (which begin with ``"# "``); a named column that counts one or two rows;
    and a header that may be a damaged row: one below a title, of bits, with a name twice, or of one
    cell that is not a plain word or is as long as a row. Anything else raises a ``ValueError`` with
    the line and the cause. A file may have up to 256 MiB, and takes time and memory in proportion.

    Every function takes the result. It has ``len``, ``shape``, the column ``names`` (or None) and
    numpy's indexing, as in ``rows[:100]``, ``rows[:, :-1]`` or ``rows[["tea", "toast"]]``. A row
    keeps the names through copying, pickling, ``astype`` and arithmetic or comparison bit by bit.
    If it loses them, as by slicing, it warns when rbmlib is given it. ``np.array``, ``np.asarray``,
    ``np.stack`` and the like make a plain array, whose bits go by position.
    """
    if not all(isinstance(choice, bool | np.bool_ | None) for choice in (header, index)):
        raise TypeError(f"header and index must be True, False or None; got {header!r}, {index!r}.")
    header, index = (None if choice is None else bool(choice) for choice in (header, index))
    source = getattr(file, "name", "The file") if hasattr(file, "read") else file
    text = _text(file, source)
    separator = find_separator(text)
    try:
        top, first, labels, doubts = find_layout(lines(text, separator), header, index)
        rows, set_aside = _rows(lines(text, separator), top, first, labels)
    except ValueError as fault:
        raise ValueError(f"{source}, {fault}") from None
    if set_aside or doubts:
        warn(f"{source} is read as {rows!r}, but {'; '.join(set_aside + doubts)}.")
    return rows


def _text(file: Any, source: object) -> str:
    too_large = TooLargeError(f"{source} is over the limit of {MAX_BYTES >> 20} MiB. Split it.")
    if isinstance(file, str | os.PathLike):
        with open(os.path.expanduser(file), "rb") as opened:
            if os.fstat(opened.fileno()).st_size > MAX_BYTES:
                raise too_large
            return _text(opened, source)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}.")
    pieces, size = [], 0
    while piece := file.read(_PIECE):  # asking for the limit at once would reserve that much
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_BYTES:
            raise too_large
    if not pieces or isinstance(pieces[0], str):
        return "".join(pieces).removeprefix("\ufeff")
    import chardet

    data = b"".join(pieces)
    pieces.clear()
    if encoding := chardet.detect(data, max_bytes=size, include_encodings=_ENCODINGS)["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise ValueError(f"{source} is not text. Unpack it, or save it as CSV in UTF-8.")


def _rows(
    every_line: Iterable[Line], top: Line | None, first: Line, labels: int
) -> tuple[Rows, list[str]]:
    """The rows, and remarks that name the lines set aside."""
    start, is_one_column = (top or first).number, len(first.cells) == labels + 1
    bits, width, remarks, set_aside = bytearray(), 0, [], 0
    spellings: dict[str, int] = {}
    for line in tracked(every_line, "Reading lines"):
        number, cells, _, is_comment = line
        if top and number == start:
            continue
        if number < start or is_comment or not cells:
            set_aside += 1
            if set_aside <= _LISTED:
                remarks.append(f"{line} is set aside")
            continue
        if is_one_column and len(cells) == labels + 1 and is_bit_string(cells[-1]):
            row = cells[-1].strip().encode().translate(_DIGITS)
        else:
            row = _row(line, labels, spellings)
        if not row or len(row) != (width := width or len(row)):
            raise ValueError(
                f"line {number}: it has {len(row)} bits, but needs {width or 'at least 1'}. "
                "Is a value missing, or has a spreadsheet dropped leading zeros?"
            )
        bits += row
    if set_aside > _LISTED:
        remarks.append(f"so are {set_aside - _LISTED:,} more")
    names = tuple(top.cells[labels:]) if top else ()
    is_named = len(names) == width and names != tuple(map(str, range(width)))
    table = np.frombuffer(bits, np.uint8).reshape(-1, width)
    return Rows(table, names if is_named else None), remarks


def _row(line: Line, labels: int, spellings: dict[str, int]) -> bytes:
    """A file spells its bits in very few ways, so each is worked out once."""
    try:
        return bytes(map(spellings.__getitem__, line.cells[labels:]))
    except KeyError:
        for column, cell in enumerate(line.cells[labels:], labels + 1):
            if (value := bit(cell)) is None:
                raise ValueError(
                    f"line {line.number}: column {column} is {cell.strip()!r:.60}, not 0 or 1. "
                    "Correct it; or if it is a name or a label, pass header=True or index=True."
                ) from None
            spellings[cell] = value
        return _row(line, labels, spellings)
