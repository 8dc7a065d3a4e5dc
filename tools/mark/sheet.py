"""The CSV of marks, with one row for each handed-in file."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

MODEL = "model"
_MAX_NOTE = 400

# A spreadsheet takes these for the start of a formula. In many countries it starts a cell at ";".
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[=+\-@])""")


@dataclass
class Row:
    student: str
    file: str
    marks: dict[str, bool | None] = field(default_factory=dict)
    """For `MODEL`, or each exercise's number: whether it passed, or None if that is not known."""
    kl: float | None = None
    notes: list[str] = field(default_factory=list)
    target: str = ""
    """The student number whose target a model was held to."""
    digest: bytes = b""
    is_data: bool = False
    """It came with a notebook, and wants no mark of its own."""

    def passed(self) -> int | None:
        """No total is given while a mark is missing, since it would pass for a low one."""
        if not self.marks or None in self.marks.values():
            return None
        return sum(map(bool, self.marks.values()))

    def needs_eyes(self) -> bool:
        return not self.is_data and (self.passed() is None or not self.student)

    def summary(self) -> str:
        return "not marked" if self.passed() is None else f"{self.passed()} of {len(self.marks)}"


def new_sheet(path: Path) -> TextIO:
    # Excel needs the byte-order mark to read UTF-8.
    return path.open("x", encoding="utf-8-sig", errors="backslashreplace", newline="")


def write_sheet(rows: list[Row], file: TextIO) -> None:
    numbers = {task for row in rows for task in row.marks} - {MODEL}
    exercises = sorted(numbers, key=lambda number: [int(part) for part in number.split(".")])
    tasks = [MODEL, *(f"exercise {number}" for number in exercises)]
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", "file", "passed", "out of", *tasks, "model's KL", "notes"])
    for row in rows:
        marks = (row.marks.get(task) for task in (MODEL, *exercises))
        writer.writerow(
            [
                _as_text(row.student),
                _as_text(row.file),
                row.passed(),
                len(row.marks) or None,
                *(None if mark is None else int(mark) for mark in marks),
                row.kl,
                _as_text(" | ".join(map(_shortened, row.notes))),
            ]
        )


def _shortened(note: str) -> str:
    return note if len(note) <= _MAX_NOTE else f"{note[:_MAX_NOTE]}…"


def _as_text(text: str) -> str:
    """On one line, with no control characters, and never a formula."""
    return _FORMULA.sub(r"\1'", re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip())
