"""Marking the code exercises of one notebook."""

from base64 import b64encode

from ..checks import checks_in
from .chapters import chapters_in, code_cells
from .running import Outcome, Verdict, run
from .sandbox import Sandbox
from .selection import select
from .sheet import Row

_MAX_TROUBLES = 5
Files = list[tuple[list[str], bytes]]  # each with the names under which her code may look for it


def mark_notebook(content: bytes, files: Files, row: Row, sandbox: Sandbox, seconds: int) -> None:
    cells = code_cells(content)
    if not (sources := chapters_in(cells)):
        raise ValueError("it has none of the book's code exercises.")
    exercises = {number: name for one in sources for number, name in one.exercises.items()}
    selection = select(cells, sources)
    if not selection.hers + selection.left_out:
        raise ValueError("none of its code is the student's. Is it the book's blank notebook?")
    checked = [pair for cell in selection.hers for pair in checks_in(cell.code)]
    request = {
        "cells": [(f"Cell {c.place}", c.code, c in selection.hers) for c in selection.cells],
        "exercises": list(exercises),
        "answers": sorted({*exercises.items(), *(x for x in checked if x[0] in exercises)}),
        "files": [(names, b64encode(data).decode()) for names, data in files],
    }
    outcome = run(sandbox, request, seconds)
    troubled = {step.partition(",")[0] for step in outcome.troubles}
    failed = (c.code for c in selection.hers if f"Cell {c.place}" in troubled and not c.shown)
    broken = {n for code in failed for n, name in checks_in(code) if f"def {name}(" not in code}
    for number, name in exercises.items():
        if not (verdict := _decided(number, outcome)):
            verdict = Verdict(False, f"no function {name} was written.")
            if selection.has_written(number, sources):
                verdict = Verdict(None, f"no check ran, since no function {name} was defined.")
        saved = {said for cell in cells for own, said in cell.shown if own == number}
        if verdict.passed is False and (doubt := _doubt(verdict, saved, number in broken)):
            verdict = Verdict(None, f"{doubt} {verdict.reason}")
        row.marks[number] = verdict.passed
        if not verdict.passed:
            row.notes.append(f"{number}: {verdict.reason}")
    if not all(row.marks.values()):
        row.notes += selection.notes
    row.notes += [f"{step} {trouble}" for step, trouble in outcome.troubles.items()][:_MAX_TROUBLES]


def _doubt(failure: Verdict, saved: set[str], is_broken: bool) -> str:
    """Why a check that failed here may have passed for her. Or ""."""
    if "passed" in saved:
        return "its saved output says that it passed. Here:"
    if not saved and "NameError" in failure.reason:
        return "her Python may still have had this name."
    return "a cell failed to fetch what it checks." if is_broken else ""


def _decided(number: str, outcome: Outcome) -> Verdict | None:
    """One pass is enough, as in the page. A nought needs every check to have failed."""
    verdicts = list(outcome.verdicts[number].values())
    if not outcome.is_whole:
        verdicts.append(
            Verdict(None, "the notebook's end was not reached. More --seconds may help.")
        )
    return min(verdicts, key=lambda one: [True, None, False].index(one.passed), default=None)
