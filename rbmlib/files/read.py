"""`read_patterns`: from a file's bytes to its rows."""

import os
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

import numpy as np

from ..numerics.arrays import BLANK
from ..numerics.progress import tracked
from ..numerics.states import TooLargeError, as_count
from .layout import Layout
from .lines import Line, lines
from .rows import Rows
from .spelling import OTHER, Spelling, is_bit_string

MAX_BYTES = 2**28
_PIECE = 2**16
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def read_patterns(
    file: str | os.PathLike[str] | IO[Any],
    *,
    columns: Iterable[str] | None = None,
    keep_blanks: bool = False,
    skip_incomplete: bool = False,
    true_values: Iterable[object] | None = None,
    false_values: Iterable[object] | None = None,
    skiprows: int | Iterable[int] | None = None,
    header: bool | None = None,
    index: bool | None = None,
) -> Rows:
    """Read one pattern per line from a text file of up to 256 MiB, given by its path or open.

    Bits are 0 and 1 (also as ``1.0``), No and Yes, or False and True, in any letter case.
    ``true_values`` and ``false_values`` list more, such as ``["Y"]``; a number there replaces 1, or
    0. Commas, semicolons, tabs or spaces separate them, or they run together, as in ``0110``.
    ``columns`` picks columns by name, in the order given; the others may hold anything.
    ``skiprows`` is how many rows to pass over, or a list of them from 0: ``[1, 2]`` for Qualtrics.
    A blank is empty, ?, NA, N/A or NaN: ``keep_blanks`` makes it NaN, and ``skip_incomplete``
    leaves out its row. Any other fault raises a ``ValueError`` with its line and column. For an
    encoding other than Unicode or cp1252, pass ``open(path, encoding=...)``.

    Labels apart, the first line is the header if it has two or more names, all different and none
    a number, or counts like ``0,1,2``; and it is a row if it has only bits and blanks. Any other
    first line is refused until ``header`` is True or False, as are ``0``, ``0,1`` and a pair like
    ``No,Yes``, which pandas writes as headers. A column on the left is labels if the header leaves
    it unnamed or it counts three rows or more, unless ``index`` is True or False.

    Rows with nothing in them are passed over, unless there is one column. So are titles of one cell
    above a header, and lines at the top that begin with ``"# "``. But if the last of those stands
    over a row, with several cells or a word for each, it is the header, as from ``np.savetxt``, or
    is refused. Its ``"# "`` is kept only if it has a quoted cell, or ``columns`` asks for it.

    Every function takes the result. It has ``len``, ``shape``, the column ``names`` (or None) and
    numpy's indexing, as in ``rows[:100]``, ``rows[:, :-1]`` or ``rows[["tea", "toast"]]``.
    ``np.array(rows)`` is a plain array, whose bits go by position.
    """
    if not all(isinstance(choice, bool | np.bool_ | None) for choice in (header, index)):
        raise TypeError(f"header and index must be True, False or None; got {header!r}, {index!r}.")
    header, index = (None if choice is None else bool(choice) for choice in (header, index))
    wanted = None if columns is None else _wanted(columns, header)
    if keep_blanks and skip_incomplete:
        raise ValueError("Pass keep_blanks=True or skip_incomplete=True, not both.")
    spelling, skipped = Spelling(true_values, false_values), _skipped(skiprows)
    source = getattr(file, "name", "The file") if hasattr(file, "read") else file
    text = _text(file, source)
    try:
        layout = Layout(text, skipped, spelling, True if wanted else header, index, wanted)
        return _rows(lines(text, layout.separator, skipped), layout, keep_blanks, skip_incomplete)
    except ValueError as fault:
        raise ValueError(f"{source}, {fault}") from None


def _wanted(columns: Any, header: bool | None) -> list[str]:
    names = list(columns) if np.iterable(columns) and not isinstance(columns, str | set) else []
    if not names or not all(isinstance(name, str) for name in names):
        raise TypeError(f"columns must be a list of names from the header; got {columns!r:.60}.")
    if header is False or len(set(names)) < len(names):
        raise ValueError("columns must name each column once, and cannot go with header=False.")
    return list(map(str, names))


def _skipped(rows: Any) -> Container[int]:
    if np.iterable(rows):
        return {as_count(row, "Each of skiprows") for row in rows}
    return range(0 if rows is None else as_count(rows, "skiprows"))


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
    raise ValueError(
        f"{source} is not text. Save it as CSV in UTF-8, unpack it, or name its code page: "
        'read_patterns(open(path, encoding="cp1250")).'
    )


def _rows(every_line: Iterable[Line], layout: Layout, keep: bool, skip: bool) -> Rows:
    bits, width, blank = bytearray(), 0, ""
    for line in tracked(_answers(every_line, layout), "Reading lines"):
        if BLANK in (row := _row(line, layout)) and not keep:
            blank = blank or f"{_place(line, layout.columns[row.index(BLANK)], layout)} is blank"
            if not skip:
                raise ValueError(
                    f"{blank}. Pass keep_blanks=True to keep the row, with NaN for each blank, "
                    "or skip_incomplete=True to leave it out."
                )
        elif len(row) == (width := width or len(row)):
            bits += row
        else:
            raise ValueError(
                f"line {line.number}: it has {len(row)} bits, but needs {width}. "
                "Is a value missing, or has a spreadsheet dropped leading zeros?"
            )
    if not bits:
        raise ValueError(f"{blank}, and no row is complete. Pass keep_blanks=True instead.")
    names = tuple(layout.names[j] for j in layout.columns if layout.names)
    is_named = len(names) == width  # unlike the one name over a column of bit strings
    return Rows(np.frombuffer(bits, np.uint8).reshape(-1, width), names if is_named else None)


def _answers(every_line: Iterable[Line], layout: Layout) -> Iterator[Line]:
    """The lines below the header. In one column of bits, an empty line above a row is a blank."""
    is_one_column = layout.width == 1 and not is_bit_string(layout.rows[0].cells[0])
    empty: list[Line] = []
    for line in every_line:
        if line.number < layout.start:
            continue
        if any(map(str.strip, line.cells)) or (is_one_column and line.cells == [""]):
            yield from [*empty, line]
            empty = []
        elif is_one_column:
            empty.append(line._replace(cells=[""]))
        elif line.cells and layout.spelling.bit("") != BLANK:
            raise ValueError(
                f"line {line.number} may be no one's answers. Delete it, or write a 0."
            )


def _row(line: Line, layout: Layout) -> bytes:
    if len(cells := line.cells) < layout.width or "".join(cells[layout.width :]).strip():
        raise ValueError(
            f"{line} is {len(cells)} cells wide, but the table is {layout.width}. Correct it; "
            'begin a title with "# "; or pass index=True if the header has no cell for the labels.'
        )
    picked = [cells[j] for j in layout.columns]
    if OTHER not in (row := bytes(map(layout.spelling.bit, picked))):
        return row
    if len(picked) == 1 and is_bit_string(picked[0]):
        return picked[0].strip().encode().translate(_DIGITS)
    j = layout.columns[row.index(OTHER)]
    fault = f"{_place(line, j, layout)} is {cells[j].strip()!r:.60}, which is not read as a bit."
    raise ValueError(f"{fault} {layout.advice(j)}")


def _place(line: Line, column: int, layout: Layout) -> str:
    name = f" ({layout.names[column]!r:.200})" if layout.names else ""
    return f"line {line.number}: column {column + 1}{name}"
