"""Marking the code exercises of one notebook."""

from base64 import b64encode

from .chapters import chapters_in, code_cells
from .running import Outcome, Verdict, run
from .sandbox import Sandbox
from .selection import select
from .sheet import Row

_MAX_TROUBLES = 5
_AT_END = "The last check of"


def mark_notebook(
    content: bytes, data: dict[str, bytes], row: Row, sandbox: Sandbox, seconds: int
) -> None:
    """``data`` holds the files that came with it."""
    cells = code_cells(content)
    if not (sources := chapters_in(cells)):
        raise ValueError("it has none of the book's code exercises.")
    exercises = {number: name for one in sources for number, name in one.exercises.items()}
    selection = select(cells, sources)
    written = [number for number in exercises if selection.has_written(number, sources)]
    hers = {cell.place for cell in selection.hers}
    request = {
        "cells": [(f"Cell {c.place}", c.code, c.place in hers) for c in selection.cells],
        "exercises": {number: (f"{_AT_END} {number}", name) for number, name in exercises.items()},
        "files": {name: b64encode(data[name]).decode() for name in data},
    }
    outcome = run(sandbox, request, seconds) if hers else Outcome(is_whole=True)
    shown = dict(pair for cell in cells for pair in cell.shown)

    for number, name in exercises.items():
        if not (verdict := _decided(number, outcome)):
            if number not in written:
                verdict = Verdict(False, f"no function {name} was written.")
            else:
                verdict = Verdict(None, f"no check ran, since no function {name} was defined.")
        elif verdict.passed is False and shown.get(number) == "passed":
            doubt = "the notebook's saved output says that it passed, but here:"
            verdict = Verdict(None, f"{doubt} {verdict.reason}")
        row.marks[number] = verdict.passed
        if not verdict.passed:
            row.notes.append(f"{number}: {verdict.reason}")
    if not all(row.marks.values()):
        row.notes += selection.notes
    row.notes += [f"{step} {trouble}" for step, trouble in outcome.troubles.items()][:_MAX_TROUBLES]


def _decided(number: str, outcome: Outcome) -> Verdict | None:
    """It passes if her own last check of it does, or the one that the marker runs at the end."""
    steps = dict(outcome.verdicts[number])
    at_end = steps.pop(f"{_AT_END} {number}", None)
    # A starter that still has its three dots does not undo an answer above it.
    own = sorted(steps.values(), key=lambda verdict: not verdict.reason.startswith("not tried"))
    verdicts = [*filter(None, [at_end]), *own[-1:]]
    if any(verdict.passed for verdict in verdicts):
        return Verdict(True, "")
    if doubts := [verdict for verdict in verdicts if verdict.passed is None]:
        return doubts[0]
    if not outcome.is_whole:
        return Verdict(None, "the notebook's end was not reached. More --seconds may help.")
    return verdicts[0] if verdicts else None
