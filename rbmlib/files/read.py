"""`read_patterns`: from a file's bytes to its rows."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any

import numpy as np

from ..numerics.progress import tracked
from ..numerics.states import TooLargeError
from .cells import BLANK, OTHER, Line, bit, find_separator, is_bit_string, lines
from .layout import Layout, find_layout, names_of_bits
from .rows import Rows

MAX_BYTES = 2**28
_PIECE = 2**16
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def read_patterns(
    file: str | os.PathLike[str] | IO[Any],
    *,
    columns: Iterable[str] | None = None,
    skip_incomplete: bool = False,
    header: bool | None = None,
    index: bool | None = None,
) -> Rows:
    """Read one pattern per line from a text file of up to 256 MiB, given by its path or open.

    Bits are 0 and 1 (also as ``1.0``), No and Yes, or False and True, in any letter case. Commas,
    semicolons, tabs or spaces separate them, or they run together, as in ``0110``. ``columns``
    picks columns by name, in the order given; the others may hold anything. ``skip_incomplete``
    leaves out each row with a blank: an empty cell, NA, N/A or NaN. Any other fault raises a
    ``ValueError`` with its line and column.

    Labels apart, the first line is the header if it has two or more names, all different and none
    a number, or counts like ``0,1,2``; and it is a row if it has only bits and blanks. Any other
    first line is refused until ``header`` is True or False, as are ``0``, ``0,1`` and a pair like
    ``No,Yes``, which pandas writes as headers. A column on the left is labels if the header leaves
    it unnamed or it counts three rows or more, unless ``index`` is True or False.

    Above the table, lines that begin with ``"# "`` are passed over, though the last may hold the
    names, as from ``np.savetxt``. So are titles of one cell above a header, and empty lines.

    Every function takes the result. It has ``len``, ``shape``, the column ``names`` (or None) and
    numpy's indexing, as in ``rows[:100]``, ``rows[:, :-1]`` or ``rows[["tea", "toast"]]``.
    ``np.array(rows)`` is a plain array, whose bits go by position.
    """
    if not all(isinstance(choice, bool | np.bool_ | None) for choice in (header, index)):
        raise TypeError(f"header and index must be True, False or None; got {header!r}, {index!r}.")
    header, index = (None if choice is None else bool(choice) for choice in (header, index))
    wanted = None if columns is None else _wanted(columns, header)
    source = getattr(file, "name", "The file") if hasattr(file, "read") else file
    text = _text(file, source)
    separator = find_separator(text)
    try:
        layout = find_layout(lines(text, separator), True if wanted else header, index, wanted)
        return _rows(lines(text, separator), layout, skip_incomplete)
    except ValueError as fault:
        raise ValueError(f"{source}, {fault}") from None


def _wanted(columns: Any, header: bool | None) -> list[str]:
    names = list(columns) if np.iterable(columns) and not isinstance(columns, str | set) else []
    if not names or not all(isinstance(name, str) for name in names):
        raise TypeError(f"columns must be a list of names from the header; got {columns!r:.60}.")
    if header is False or len(set(names)) < len(names):
        raise ValueError("columns must name each column once, and cannot go with header=False.")
    return list(map(str, names))


def _text(file: Any, source: object, size_on_disk: int = 0) -> str:
    if isinstance(file, str | os.PathLike):
        with open(os.path.expanduser(file), "rb") as opened:
            return _text(opened, source, os.fstat(opened.fileno()).st_size)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}.")
    pieces, size = [], 0
    while piece := file.read(_PIECE):  # asking for the limit at once would reserve that much
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_BYTES or size_on_disk > MAX_BYTES:
            raise TooLargeError(f"{source} is over the limit of {MAX_BYTES >> 20} MiB. Split it.")
    if not pieces or isinstance(pieces[0], str):
        return "".join(pieces).removeprefix("\ufeff")
    import chardet

    data = b"".join(pieces)
    pieces.clear()
    if encoding := chardet.detect(data, max_bytes=size, include_encodings=_ENCODINGS)["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise ValueError(f"{source} is not text. Save it as CSV in UTF-8, or unpack it.")


def _rows(every_line: Iterable[Line], layout: Layout, skip_incomplete: bool) -> Rows:
    bits, width, blank, last = bytearray(), 0, "", 0
    for line in tracked(every_line, "Reading lines"):
        if line.number < layout.start:
            continue
        if layout.width == width == 1 and line.number > last + 1:  # how one column shows a blank
            blank = blank or f"line {last + 1} is blank"
        last = line.number
        is_empty = not any(map(str.strip, line.cells))  # no fault, unless a row follows
        row = bytes([BLANK]) if is_empty else _row(line, layout)
        if BLANK in row:
            blank = blank or f"{_place(line, layout.columns[row.index(BLANK)], layout)} is blank"
        elif len(row) == (width := width or len(row)):
            bits += row
        else:
            raise ValueError(
                f"line {line.number}: it has {len(row)} bits, but needs {width}. "
                "Is a value missing, or has a spreadsheet dropped leading zeros?"
            )
        if blank and not is_empty and not skip_incomplete:
            raise ValueError(f"{blank}. Fill it in, or pass skip_incomplete=True to omit the row.")
    if not bits:
        raise ValueError(f"{blank}, and no row is complete. Pass columns=[...] to read fewer.")
    names = tuple(layout.names[j] for j in layout.columns if layout.names)
    is_named = len(names) == width  # unlike the one name over a column of bit strings
    return Rows(np.frombuffer(bits, np.uint8).reshape(-1, width), names if is_named else None)


def _row(line: Line, layout: Layout) -> bytes:
    if len(cells := line.cells) < layout.width or "".join(cells[layout.width :]).strip():
        raise ValueError(
            f"{line} is {len(cells)} cells wide, but the table is {layout.width}. Correct it; "
            'begin a title with "# "; or pass index=True if the header has no cell for the labels.'
        )
    picked = [cells[j] for j in layout.columns]
    if len(picked) == 1 and is_bit_string(picked[0]):
        return picked[0].strip().encode().translate(_DIGITS)
    if OTHER not in (row := bytes(map(bit, picked))):
        return row
    j = layout.columns[row.index(OTHER)]
    advice = "pass index=True if it is a label, or header=True if it is a name."
    if names := names_of_bits(layout):
        advice = f"pick the columns that hold bits: columns={names!r:.10000}"
    fault = f"{_place(line, j, layout)} is {cells[j].strip()!r:.60}, not 0, 1, Yes or No"
    raise ValueError(f"{fault}. Correct it, or {advice}")


def _place(line: Line, column: int, layout: Layout) -> str:
    name = f" ({layout.names[column]!r:.200})" if layout.names else ""
    return f"line {line.number}: column {column + 1}{name}"
